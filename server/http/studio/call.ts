import type * as v from "valibot";
import { type Role, ROLES } from "../../../protocol/studio.ts";
import type { Services } from "../../core/services.ts";
import type { Staff } from "../../readers/staff/sessions.ts";

export const EVERYONE = ROLES;
export const OWNER = ["owner"] as const;
export const EDITORS = ["owner", "editor"] as const;
/** An author, only on their own books. */
export const WRITERS = ["owner", "editor", "author"] as const;
export const SUPPORT = ["owner", "support"] as const;
export const MODERATORS = ["owner", "editor", "support"] as const;

/** Runs its work and writes the audit log, in one transaction. */
type Audited = <Result>(
  work: (services: Services) => Promise<Result>,
) => Promise<Result>;

export interface StudioCall<
  Input extends v.GenericSchema = v.GenericSchema,
  Output = unknown,
> {
  roles: readonly Role[];
  input: Input;
  run(
    services: Services,
    staff: Staff,
    input: v.InferOutput<Input> & { origin: string },
    audited: Audited,
  ): Promise<Output>;
}

type UseCase<Input extends v.GenericSchema, Output> = (
  services: Services,
  staff: Staff,
  input: v.InferOutput<Input>,
) => Promise<Output>;

const withoutOrigin = <Input>({ origin: _, ...input }: { origin: string }) =>
  input as Input;

/** Changes no row. An input's `bookId` is checked against an author's books before it runs. */
export function read<Input extends v.GenericSchema, Output>(
  roles: readonly Role[],
  input: Input,
  useCase: UseCase<Input, Output>,
): StudioCall<Input, Output> {
  return {
    roles,
    input,
    run: (services, staff, given) =>
      useCase(services, staff, withoutOrigin(given)),
  };
}

/** Runs in one transaction with its line in the audit log, so it must not wait on anything slow. */
export function change<Input extends v.GenericSchema, Output>(
  roles: readonly Role[],
  input: Input,
  useCase: UseCase<Input, Output>,
): StudioCall<Input, Output> {
  return {
    roles,
    input,
    run: (_, staff, given, audited) =>
      audited((services) => useCase(services, staff, withoutOrigin(given))),
  };
}

/** For a call that needs the page's origin, or has slow work to do before its change. */
export function custom<Input extends v.GenericSchema, Output>(
  roles: readonly Role[],
  input: Input,
  run: StudioCall<Input, Output>["run"],
): StudioCall<Input, Output> {
  return { roles, input, run };
}
