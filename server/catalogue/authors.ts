import type { Db } from "../core/db/schema.ts";
import { digest } from "../core/digest.ts";

/** The record of the author of this name, which is made if there is none. */
export async function authorIdFor(db: Db, name: string): Promise<string> {
  const id = `a${digest(name, 11)}`;
  await db
    .insertInto("authors")
    .values({ id, name })
    .onConflict((conflict) => conflict.doNothing())
    .execute();
  return id;
}
