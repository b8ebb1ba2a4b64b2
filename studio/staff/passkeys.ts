import {
  browserSupportsWebAuthn,
  startAuthentication,
  startRegistration,
} from "@simplewebauthn/browser";
import { call } from "../api/call.ts";
import { act } from "../api/hooks.ts";

/** A passkey belongs to a host name, so a bare IP address can have none. */
export const canUsePasskeys =
  browserSupportsWebAuthn() && !/^[\d.]+$|:/.test(location.hostname);

export async function addPasskey(): Promise<void> {
  const optionsJSON = await call("offerPasskey", {});
  await act("addPasskey", {
    response: await startRegistration({ optionsJSON }),
  });
}

export async function signInByPasskey(): Promise<void> {
  const optionsJSON = await call("askForPasskey", {});
  await call("signInByPasskey", {
    response: await startAuthentication({ optionsJSON }),
  });
}
