import type { FastifyInstance } from "fastify";
import { exportJWK, generateKeyPair, SignJWT } from "jose";
import { type Fields, sendChoices } from "./page.ts";

const [APP, SECRET] = ["app-1", "app-secret"];

let keyPairs: ReturnType<typeof makeKeyPairs> | undefined;

async function makeKeyPairs() {
  const [own, stranger] = [generateKeyPair("RS256"), generateKeyPair("RS256")];
  return { own: await own, stranger: await stranger };
}

/** Google's and Facebook's authorization-code flows. */
export function mountSignIn(app: FastifyInstance, now: () => number) {
  const grants = new Map<string, Fields>();
  let granted = 0;
  const standIn = {
    env: {
      DOGEAR_GOOGLE_CLIENT_ID: APP,
      DOGEAR_GOOGLE_CLIENT_SECRET: SECRET,
      DOGEAR_FACEBOOK_APP_ID: APP,
      DOGEAR_FACEBOOK_APP_SECRET: SECRET,
    },
    /** Replaces claims in what the provider says next. `key: "stranger"` signs with an unpublished key. */
    flaws: {} as Record<string, unknown>,
    /** What the provider sends back when `person` agrees on its page at `url`. */
    agree(url: string, person: string) {
      const asked = Object.fromEntries(new URL(url, "http://a").searchParams);
      const code = `code-${++granted}`;
      grants.set(code, { ...asked, person });
      return { code, state: asked.state ?? "" };
    },
  };

  /** A code works once, for the app and the address that it was given to. */
  function redeem({ code = "", ...asked }: Fields): Fields | undefined {
    const grant = grants.get(code);
    grants.delete(code);
    const isGood =
      asked.client_id === grant?.client_id &&
      asked.client_secret === SECRET &&
      asked.redirect_uri === grant?.redirect_uri;
    return isGood ? grant : undefined;
  }

  for (const path of ["/o/oauth2/v2/auth", "/:version/dialog/oauth"])
    app.get<{ Querystring: Fields }>(path, ({ url, query }, reply) => {
      const { code, state } = standIn.agree(url, "Ann");
      const back = `${query.redirect_uri}?state=${state}`;
      return sendChoices(reply, {
        "Continue as Ann": `${back}&code=${code}`,
        Cancel: `${back}&error=access_denied`,
      });
    });

  app.get("/oauth2/v3/certs", async () => {
    const { own } = await (keyPairs ??= makeKeyPairs());
    return { keys: [{ ...(await exportJWK(own.publicKey)), kid: "1" }] };
  });

  app.post<{ Body: Fields }>("/token", async ({ body }, reply) => {
    if (body.client_secret !== SECRET)
      return reply.code(401).send({ error: "invalid_client" });
    const grant = redeem(body);
    if (!grant) return reply.code(400).send({ error: "invalid_grant" });
    const { own, stranger } = await (keyPairs ??= makeKeyPairs());
    const token = new SignJWT({
      iss: "https://accounts.google.com",
      aud: APP,
      sub: `id-of-${grant.person}`,
      name: grant.person,
      nonce: grant.nonce,
      exp: Math.floor(now() / 1000) + 3600,
      ...standIn.flaws,
    }).setProtectedHeader({ alg: "RS256", kid: "1" });
    const { privateKey } = standIn.flaws.key ? stranger : own;
    return { id_token: await token.sign(privateKey) };
  });

  type Query = { Querystring: Fields };
  const refusal = { error: { type: "OAuthException" } };
  app.get<Query>("/:version/oauth/access_token", ({ query }, reply) => {
    if (query.client_secret !== SECRET)
      return reply.code(400).send({ error: { ...refusal.error, code: 1 } });
    const grant = redeem(query);
    return grant
      ? { access_token: grant.person }
      : reply.code(400).send(refusal);
  });
  app.get<Query>("/:version/debug_token", ({ query }, reply) => {
    if (query.access_token !== `${APP}|${SECRET}`)
      return reply.code(400).send(refusal);
    const user_id = `id-of-${query.input_token}`;
    return { data: { is_valid: true, app_id: APP, user_id, ...standIn.flaws } };
  });
  app.get<Query>("/:version/me", ({ query }) => ({ name: query.access_token }));
  return standIn;
}
