import type * as v from "valibot";
import type { studioCalls } from "./calls.ts";
import type { entryCalls } from "./entry-calls.ts";

/** All that the studio's app may import from the server. */

type Calls = typeof studioCalls & typeof entryCalls;

export type CallName = keyof Calls;
export type Input<Name extends CallName> = v.InferInput<Calls[Name]["input"]>;
export type Output<Name extends CallName> = Awaited<
  ReturnType<Calls[Name]["run"]>
>;
