import { type NoticeInput, sendNotice } from "../community/push/send-notice.ts";
import { OPERATOR } from "../core/actor.ts";
import { counted } from "../core/words.ts";
import { withServices, sayJson, say } from "./terminal.ts";

export type NotifyOptions = NoticeInput & { json?: boolean };

export function notify({ json, ...notice }: NotifyOptions): Promise<void> {
  return withServices(async (services) => {
    const sent = await sendNotice(services, OPERATOR, notice);
    if (json) sayJson(sent);
    else
      say(
        `Queued for ${counted(sent.devices, "device")}. A running server sends it.`,
      );
  });
}
