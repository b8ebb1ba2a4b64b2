import { createHmac } from "node:crypto";
import { fetchOutside, outsideUrl } from "../../core/outside.ts";
import type { SignInProvider } from "./provider.ts";

const VERSION = "v21.0";

interface TokenFacts {
  data?: { is_valid?: boolean; app_id?: string; user_id?: string };
}

export const facebook: SignInProvider = {
  consentPage: ({ services, keys, redirectUri, state }) =>
    outsideUrl(
      services.settings,
      `https://www.facebook.com/${VERSION}/dialog/oauth`,
      { client_id: keys.id, redirect_uri: redirectUri, state },
    ),

  async identify({ services, keys, redirectUri }, code) {
    async function graph<Body>(path: string, query: Record<string, string>) {
      const address = `https://graph.facebook.com/${VERSION}/${path}`;
      const url = outsideUrl(services.settings, address, query);
      return (await fetchOutside<Body>(url)).body;
    }

    const { access_token: token } = await graph<{ access_token?: string }>(
      "oauth/access_token",
      {
        client_id: keys.id,
        client_secret: keys.secret,
        redirect_uri: redirectUri,
        code,
      },
    );
    if (!token) return undefined;
    const { data } = await graph<TokenFacts>("debug_token", {
      input_token: token,
      access_token: `${keys.id}|${keys.secret}`,
    });
    if (!data?.is_valid || data.app_id !== keys.id || !data.user_id)
      return undefined;
    const { name } = await graph<{ name?: string }>("me", {
      fields: "name",
      access_token: token,
      appsecret_proof: createHmac("sha256", keys.secret)
        .update(token)
        .digest("hex"),
    });
    return { subject: data.user_id, name };
  },
};
