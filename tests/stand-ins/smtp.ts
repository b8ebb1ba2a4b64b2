import type { AddressInfo } from "node:net";
import { simpleParser } from "mailparser";
import { SMTPServer } from "smtp-server";

export interface ReceivedMail {
  to: string[];
  subject: string;
  text: string;
}

/** A real SMTP server on this machine, which keeps what it is sent. */
export async function openMailbox() {
  const mailbox = { received: [] as ReceivedMail[], isBusy: false };
  const server = new SMTPServer({
    disabledCommands: ["STARTTLS"],
    allowInsecureAuth: true,
    disableReverseLookup: true,
    closeTimeout: 100,
    onAuth({ username, password }, _, done) {
      if (password === "secret") done(null, { user: username });
      else done(new Error("Wrong password"));
    },
    onMailFrom(_, __, done) {
      const busy = Object.assign(new Error("Try later"), { responseCode: 451 });
      done(mailbox.isBusy ? busy : undefined);
    },
    onRcptTo({ address }, _, done) {
      const unknown = Object.assign(new Error("No such mailbox"), {
        responseCode: 550,
      });
      done(address.startsWith("nobody@") ? unknown : undefined);
    },
    onData(stream, { envelope }, done) {
      simpleParser(stream).then(({ subject = "", text = "" }) => {
        const to = envelope.rcptTo.map(({ address }) => address);
        mailbox.received.push({ to, subject, text });
        done();
      }, done);
    },
  });
  // A store that a test kills drops its connection.
  server.on("error", () => {});
  await new Promise<void>((ready) => server.listen(0, "127.0.0.1", ready));
  const { port } = server.server.address() as AddressInfo;
  return Object.assign(mailbox, {
    env: {
      DOGEAR_SMTP_URL: `smtp://store:secret@127.0.0.1:${port}`,
      DOGEAR_MAIL_FROM: "Dogear <store@books.example>",
    },
    close: () => new Promise<void>((closed) => server.close(closed)),
  });
}
