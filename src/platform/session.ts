import type { Session } from "../data/accounts/session-fields.ts";
import { readSession, updateSession } from "../data/accounts/session.ts";
import { device } from "./device.ts";

export const { session } = device;

export async function loadSession(): Promise<void> {
  session.set(await readSession(device));
}

export async function changeSession(fields: Partial<Session>): Promise<void> {
  await updateSession(device, fields);
}
