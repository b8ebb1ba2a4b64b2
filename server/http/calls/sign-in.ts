import {
  OUTSIDE_PROVIDERS,
  type OutsideProvider,
  type SignedIn,
  type signInCalls,
} from "../../../protocol/sign-in.ts";
import { CallFailure } from "../../core/errors.ts";
import { enforceLimit } from "../../core/limits/rate-limit.ts";
import { canMail } from "../../core/mail/letter.ts";
import { changeAccount } from "../../readers/accounts/change-account.ts";
import {
  allowMailTo,
  mailCode,
  spendCode,
} from "../../readers/sign-in/codes.ts";
import { facebook } from "../../readers/sign-in/facebook.ts";
import { google } from "../../readers/sign-in/google.ts";
import { LIMITS } from "../../readers/sign-in/limits.ts";
import { redeemLink } from "../../readers/sign-in/links.ts";
import { hashPassword, isPassword } from "../../readers/sign-in/passwords.ts";
import type { OAuthRequest } from "../../readers/sign-in/provider.ts";
import { findIdentity, signIn } from "../../readers/sign-in/sign-in.ts";
import { issueTicket, spendTicket } from "../../readers/sign-in/tickets.ts";
import { callerAccount } from "./accounts.ts";
import type { CallContext, Handlers } from "./handlers.ts";

const providers = { google, facebook };

/** Returns the caller's account id. */
async function allowSignIn(context: CallContext): Promise<string> {
  const accountId = await context.visitor.requireAccountId();
  await enforceLimit(
    context.services,
    LIMITS.signInsByNetwork,
    context.network,
  );
  return accountId;
}

async function signInByCode(
  context: CallContext,
  request: { email: string; code: string; password?: string },
): Promise<SignedIn> {
  const { email, code, password } = request;
  await allowSignIn(context);
  await spendCode(context.services, email, code);
  const newHash = password && (await hashPassword(password));
  return signIn(context, { provider: "email", subject: email, newHash });
}

function oauthRequestTo(
  provider: OutsideProvider,
  { services, origin }: CallContext,
): Omit<OAuthRequest, "state"> {
  const keys = services.settings.signIn[provider];
  if (!keys) throw new CallFailure("absent");
  return { services, keys, redirectUri: `${origin}/login` };
}

function signInBy(provider: OutsideProvider) {
  return async (
    context: CallContext,
    { code, state }: { code: string; state: string },
  ): Promise<SignedIn> => {
    const { services } = context;
    const callerId = await allowSignIn(context);
    const oauth = { ...oauthRequestTo(provider, context), state };
    // Only the browser that set out may come back, or a link could sign a reader in as its sender.
    const setOut = await spendTicket(
      { services, db: services.db },
      provider,
      state,
    );
    if (setOut !== callerId) throw new CallFailure("expired");
    const person = await providers[provider].identify(oauth, code);
    if (!person) throw new CallFailure("not-vouched-for");
    return signIn(context, { provider, ...person });
  };
}

export const signInHandlers: Handlers<keyof typeof signInCalls> = {
  signInMethods: ({ services }) =>
    Promise.resolve({
      methods: [
        ...(canMail(services) ? ["email"] : []),
        ...OUTSIDE_PROVIDERS.filter((name) => services.settings.signIn[name]),
      ],
    }),

  async sendCodeByEmail(context, { email, language }) {
    await allowMailTo(context, email);
    await mailCode(context.services, email, language);
    return {};
  },

  registerByEmail: signInByCode,
  resetPassword: signInByCode,

  async loginByEmail(context, { email, password }) {
    const { services } = context;
    await allowSignIn(context);
    await enforceLimit(services, LIMITS.passwordsByAddress, email);
    const proof = { provider: "email", subject: email };
    const checkedHash = (await findIdentity(services.db, proof))?.password_hash;
    if (!(await isPassword(password, checkedHash)) || !checkedHash)
      throw new CallFailure("wrong-password");
    return signIn(context, { ...proof, checkedHash });
  },

  async beginSignIn(context, { provider }) {
    const { services, visitor } = context;
    const accountId = await visitor.requireAccountId();
    const oauth = oauthRequestTo(provider, context);
    await enforceLimit(services, LIMITS.linksByAccount, accountId);
    const within = { services, db: services.db };
    const state = await issueTicket(within, provider, accountId);
    return { url: providers[provider].consentPage({ ...oauth, state }).href };
  },

  registerByGoogle: signInBy("google"),
  registerByFacebook: signInBy("facebook"),

  async signOut({ services, visitor }) {
    const accountId = await visitor.requireAccountId();
    await changeAccount(services, accountId, async ({ db, account }) => {
      // A guest has no way back in, so signing one out would lose its coins.
      if (account.kind !== "member") throw new CallFailure("not-signed-in");
      await visitor.endSession(db);
    });
    return {};
  },

  async makeHandover(context) {
    const { services } = context;
    const { id, kind } = await callerAccount(context);
    if (kind !== "guest") throw new CallFailure("sign-in");
    await enforceLimit(services, LIMITS.linksByAccount, id);
    return {
      token: await issueTicket({ services, db: services.db }, "handover", id),
    };
  },

  async redeemLink(context, request) {
    await redeemLink(context.services, await allowSignIn(context), request);
    return {};
  },
};
