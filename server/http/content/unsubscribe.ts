import type { FastifyInstance } from "fastify";
import {
  findSubscriber,
  UNSUBSCRIBE_PATH,
  unsubscribe,
} from "../../community/digest.ts";
import { mailLanguage } from "../../core/mail/letter.ts";
import type { Services } from "../../core/services.ts";

const WORDS = {
  en: [
    "Stop the mail about new chapters",
    "You will get no more mail about new chapters.",
  ],
  ru: [
    "Отписаться от писем о новых главах",
    "Письма о новых главах больше не придут.",
  ],
  zh: ["退订新章节邮件", "你不会再收到新章节邮件。"],
  pt: [
    "Parar os e-mails de novos capítulos",
    "Você não receberá mais e-mails de novos capítulos.",
  ],
};

/** RFC 8058: a POST unsubscribes, with no cookie. A GET only asks, since mail scanners follow links. */
export function mountUnsubscribe(
  app: FastifyInstance,
  services: Services,
): void {
  // The body says nothing that the address does not.
  app.removeAllContentTypeParsers();
  app.addContentTypeParser(
    "*",
    { parseAs: "buffer", bodyLimit: 4096 },
    (_, __, done) => done(null),
  );
  app.route<{ Params: { token: string } }>({
    method: ["GET", "POST"],
    url: `${UNSUBSCRIBE_PATH}:token`,
    async handler({ method, params }, reply) {
      const subscriber = await findSubscriber(services, params.token);
      if (!subscriber) return reply.code(404).send({ error: "no such link" });
      if (method === "POST") await unsubscribe(services, subscriber.accountId);
      const language = mailLanguage(subscriber.language);
      const [question, answer] = WORDS[language];
      const body =
        method === "POST" || !subscriber.language
          ? `<p>${answer}</p>`
          : `<form method="post"><button>${question}</button></form>`;
      return reply
        .type("text/html; charset=utf-8")
        .headers({
          "cache-control": "no-store",
          "content-security-policy":
            "default-src 'none'; frame-ancestors 'none'",
        })
        .send(
          `<!doctype html><html lang="${language}"><meta name="viewport" content="width=device-width"><title>${question}</title><main>${body}</main>`,
        );
    },
  });
}
