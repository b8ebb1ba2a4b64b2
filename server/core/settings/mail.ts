import { OperatorError } from "../errors.ts";

export interface MailSettings {
  smtpUrl: string;
  from: string;
}

export function readMailSettings(
  env: Record<string, string | undefined>,
): MailSettings | undefined {
  const { DOGEAR_SMTP_URL: smtpUrl, DOGEAR_MAIL_FROM: from } = env;
  if (!smtpUrl) return undefined;
  if (!/^smtps?:$/.test(URL.parse(smtpUrl)?.protocol ?? ""))
    throw new OperatorError(
      "bad-settings",
      "DOGEAR_SMTP_URL must look like smtps://user:password@mail.example.com.",
    );
  if (!from?.includes("@"))
    throw new OperatorError(
      "bad-settings",
      'With DOGEAR_SMTP_URL, set DOGEAR_MAIL_FROM to the sender, such as "Dogear <books@example.com>".',
    );
  return { smtpUrl, from };
}
