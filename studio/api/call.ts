import { STUDIO_API, type StudioRefusal } from "../../protocol/studio.ts";
import type {
  CallName,
  Input,
  Output,
} from "../../server/http/studio/api-types.ts";

export type { CallName, Input, Output };

export class Refused extends Error {
  readonly refusal: StudioRefusal;

  constructor(refusal: StudioRefusal) {
    super(refusal.message);
    this.refusal = refusal;
  }
}

export function refusalOf(error: unknown): Partial<StudioRefusal> {
  return error instanceof Refused ? error.refusal : {};
}

export function isOutOfReach(error: unknown): boolean {
  return ["offline", "unavailable"].includes(refusalOf(error).code ?? "");
}

/** Hears "signed-out" when a call finds that the session has ended. */
export const session = new EventTarget();

/** With `patienceMs`, a signal too weak to answer counts as none. */
export async function call<Name extends CallName>(
  name: Name,
  input: Input<Name>,
  patienceMs?: number,
): Promise<Output<Name>> {
  const stop = new AbortController();
  if (patienceMs) setTimeout(() => stop.abort(), patienceMs);
  let response: Response;
  let body: unknown;
  try {
    response = await fetch(`${STUDIO_API}/${name}`, {
      method: "POST",
      headers: { "content-type": "application/json" },
      body: JSON.stringify(input),
      signal: stop.signal,
    });
    // A captive portal's page fails here.
    body = await response.json();
  } catch {
    throw new Refused({ code: "offline", message: "" });
  }
  if (response.ok) return body as Output<Name>;
  if (response.status === 401) session.dispatchEvent(new Event("signed-out"));
  throw new Refused(body as StudioRefusal);
}

export const pictureUrl = (file: string) => `${STUDIO_API}/pictures/${file}`;
