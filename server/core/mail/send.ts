import type { Services } from "../services.ts";
import type { MailSettings } from "../settings/mail.ts";
import { printable } from "../words.ts";
import type { Words } from "./letter.ts";

const SMTP_TIMEOUT_MS = 20_000;

export async function mailTransport({ smtpUrl }: MailSettings) {
  const { createTransport } = await import("nodemailer");
  return createTransport({
    url: smtpUrl,
    connectionTimeout: SMTP_TIMEOUT_MS,
    greetingTimeout: SMTP_TIMEOUT_MS,
    socketTimeout: SMTP_TIMEOUT_MS,
  });
}

export async function sendMail(
  { settings: { mail, demo } }: Services,
  { to, subject, text }: Words & { to: string },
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
  await transport.sendMail({
    from: mail.from,
    // As an object, the address is never read as a list.
    to: { name: "", address: to },
    subject,
    text,
  });
}
