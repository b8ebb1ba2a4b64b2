import { PermanentFailure } from "../errors.ts";
import { isLoopback } from "../outside.ts";
import type { Services } from "../services.ts";
import type { MailSettings } from "../settings/settings.ts";
import { printable } from "../words.ts";
import type { Words } from "./letter.ts";

const SMTP_TIMEOUT_MS = 20_000;

export async function mailTransport({ smtpUrl }: MailSettings) {
  const { createTransport } = await import("nodemailer");
  const url = new URL(smtpUrl);
  // These go in the address, since its own options would win over any given beside it.
  for (const wait of ["connection", "greeting", "socket"])
    url.searchParams.set(`${wait}Timeout`, String(SMTP_TIMEOUT_MS));
  if (!isLoopback(url)) {
    url.searchParams.set("requireTLS", "true");
    url.searchParams.delete("ignoreTLS");
    url.searchParams.delete("opportunisticTLS");
  }
  return createTransport(url.href);
}

/** A refused login or sender is the operator's to put right, so that mail keeps waiting. */
function rethrow(
  error: Error & { responseCode?: number; command?: string },
): never {
  const isRefused =
    (error.responseCode ?? 0) >= 500 &&
    ["RCPT TO", "DATA"].includes(error.command ?? "");
  throw isRefused ? new PermanentFailure(error.message) : error;
}

export async function sendMail(
  { settings: { mail, demo } }: Services,
  {
    to,
    subject,
    text,
    unsubscribeUrl,
  }: Words & { to: string; unsubscribeUrl?: string },
): Promise<void> {
  if (!mail) {
    if (!demo) throw new Error("DOGEAR_SMTP_URL is not set.");
    const lines = text.split("\n").map((line) => `  ${line}`);
    console.log(
      [`Mail to ${to}: ${subject}`, ...lines].map(printable).join("\n"),
    );
    return;
  }
  const transport = await mailTransport(mail);
  await transport
    .sendMail({
      from: mail.from,
      // As an object, the address is never read as a list.
      to: { name: "", address: to },
      subject,
      text,
      ...(unsubscribeUrl && {
        headers: {
          "List-Unsubscribe": { prepared: true, value: `<${unsubscribeUrl}>` },
          "List-Unsubscribe-Post": "List-Unsubscribe=One-Click",
        },
      }),
    })
    .catch(rethrow);
}
