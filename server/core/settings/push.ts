import { OperatorError } from "../errors.ts";

export interface PushSettings {
  /** How a push service can reach the operator. */
  contact: string;
  /** Push services to accept besides the browsers' own. */
  extraOrigins: string[];
  /** How long new chapters are gathered into one push. */
  groupMs: number;
}

const DEMO_CONTACT = "mailto:demo@example.com";

export function readPushSettings(
  env: Record<string, string | undefined>,
  demo: boolean,
): PushSettings | undefined {
  const contact = env.DOGEAR_PUSH_CONTACT || (demo ? DEMO_CONTACT : "");
  if (!contact) return undefined;
  if (!/^(mailto:\S+@\S+|https:\/\/\S+)$/.test(contact))
    throw new OperatorError(
      "bad-settings",
      `DOGEAR_PUSH_CONTACT must be a mailto: or https:// address, not "${contact}".`,
    );

  const extraOrigins = (env.DOGEAR_PUSH_ORIGINS ?? "")
    .split(",")
    .filter(Boolean)
    .map((text) => {
      const url = URL.parse(text.trim());
      if (url?.protocol.startsWith("http")) return url.origin;
      throw new OperatorError(
        "bad-settings",
        `DOGEAR_PUSH_ORIGINS must list addresses such as https://push.example.com, not "${text}".`,
      );
    });
  const seconds = env.DOGEAR_PUSH_GROUP_SECONDS || "60";
  if (!/^\d{1,5}$/.test(seconds))
    throw new OperatorError(
      "bad-settings",
      `DOGEAR_PUSH_GROUP_SECONDS must be a whole number, not "${seconds}".`,
    );
  return { contact, extraOrigins, groupMs: Number(seconds) * 1000 };
}
