import {
  OUTSIDE_PROVIDERS,
  type OutsideProvider,
  type SignedIn,
  type signInCalls,
} from "../../../protocol/sign-in.ts";
import { callerAccount } from "./accounts.ts";
import { changeAccount } from "../../readers/accounts/change-account.ts";
import { CallFailure } from "../../core/call-failure.ts";
import type { CallContext, Handlers } from "./handlers.ts";
import { enforceLimit } from "../../core/limits/rate-limit.ts";
import { canMail } from "../../core/mail/letter.ts";
import { allowMailTo, mailCode, spendCode } from "../../readers/sign-in/codes.ts";
import { facebook } from "../../readers/sign-in/facebook.ts";
import { google } from "../../readers/sign-in/google.ts";
import { LIMITS } from "../../readers/sign-in/limits.ts";
import { redeemLink } from "../../readers/sign-in/links.ts";
import { hashPassword, isPassword } from "../../readers/sign-in/passwords.ts";
import type { Trip } from "../../readers/sign-in/provider.ts";
import { findIdentity, signIn } from "../../readers/sign-in/sign-in.ts";
import { issueTicket, spendTicket } from "../../readers/sign-in/tickets.ts";

const providers = { google, facebook };

/** Returns the caller's account id. */
async function allowSignIn(context: CallContext): Promise<string> {
  const accountId = await context.visitor.requireAccountId();
  await enforceLimit(context.store, LIMITS.signInsByNetwork, context.network);
  return accountId;
}

async function signInByCode(
  context: CallContext,
  request: { email: string; code: string; password?: string },
): Promise<SignedIn> {
  const { email, code, password } = request;
  await allowSignIn(context);
  await spendCode(context.store, email, code);
  const newHash = password && (await hashPassword(password));
  return signIn(context, { provider: "email", subject: email, newHash });
}

function tripTo(
  provider: OutsideProvider,
  { store, origin }: CallContext,
): Omit<Trip, "state"> {
  const keys = store.settings.signIn[provider];
  if (!keys) throw new CallFailure("not-found", 404);
  return { store, keys, redirectUri: `${origin}/login` };
}

function signInBy(provider: OutsideProvider) {
  return async (
    context: CallContext,
    { code, state }: { code: string; state: string },
  ): Promise<SignedIn> => {
    const { store } = context;
    const callerId = await allowSignIn(context);
    const trip = { ...tripTo(provider, context), state };
    // Only the browser that set out may come back, or a link could sign a reader in as its sender.
    const setOut = await spendTicket({ store, db: store.db }, provider, state);
    if (setOut !== callerId) throw new CallFailure("expired");
    const person = await providers[provider].identify(trip, code);
    if (!person) throw new CallFailure("not-vouched-for");
    return signIn(context, { provider, ...person });
  };
}

export const signInHandlers: Handlers<keyof typeof signInCalls> = {
  signInMethods: ({ store }) =>
    Promise.resolve({
      methods: [
        ...(canMail(store) ? ["email"] : []),
        ...OUTSIDE_PROVIDERS.filter((name) => store.settings.signIn[name]),
      ],
    }),

  async sendCodeByEmail(context, { email, language }) {
    await allowMailTo(context, email);
    await mailCode(context.store, email, language);
    return {};
  },

  registerByEmail: signInByCode,
  resetPassword: signInByCode,

  async loginByEmail(context, { email, password }) {
    const { store } = context;
    await allowSignIn(context);
    await enforceLimit(store, LIMITS.passwordsByAddress, email);
    const proof = { provider: "email", subject: email };
    const checkedHash = (await findIdentity(store.db, proof))?.password_hash;
    if (!(await isPassword(password, checkedHash)) || !checkedHash)
      throw new CallFailure("wrong-password");
    return signIn(context, { ...proof, checkedHash });
  },

  async beginSignIn(context, { provider }) {
    const { store, visitor } = context;
    const accountId = await visitor.requireAccountId();
    const trip = tripTo(provider, context);
    await enforceLimit(store, LIMITS.linksByAccount, accountId);
    const within = { store, db: store.db };
    const state = await issueTicket(within, provider, accountId);
    return { url: providers[provider].consentPage({ ...trip, state }).href };
  },

  registerByGoogle: signInBy("google"),
  registerByFacebook: signInBy("facebook"),

  async signOut({ store, visitor }) {
    const accountId = await visitor.requireAccountId();
    await changeAccount(store, accountId, async ({ db, account }) => {
      // A guest has no way back in, so signing one out would lose its coins.
      if (account.kind !== "member") throw new CallFailure("not-signed-in");
      await visitor.endSession(db);
    });
    return {};
  },

  async makeHandover(context) {
    const { store } = context;
    const { id, kind } = await callerAccount(context);
    if (kind !== "guest") throw new CallFailure("sign-in");
    await enforceLimit(store, LIMITS.linksByAccount, id);
    return {
      token: await issueTicket({ store, db: store.db }, "handover", id),
    };
  },

  async redeemLink(context, request) {
    await redeemLink(context.store, await allowSignIn(context), request);
    return {};
  },
};
