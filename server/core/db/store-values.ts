import type { Db } from "./schema.ts";

/** Single values that every node must share, as JSON. */

export async function readStoreValue<Value>(
  db: Db,
  name: string,
): Promise<Value | undefined> {
  const row = await db
    .selectFrom("store_values")
    .select("value")
    .where("name", "=", name)
    .executeTakeFirst();
  return row && (JSON.parse(row.value) as Value);
}

export async function writeStoreValue(
  db: Db,
  name: string,
  content: unknown,
  ifPresent: "replace" | "keep",
): Promise<void> {
  const value = JSON.stringify(content);
  await db
    .insertInto("store_values")
    .values({ name, value })
    .onConflict((conflict) =>
      ifPresent === "keep"
        ? conflict.doNothing()
        : conflict.column("name").doUpdateSet({ value }),
    )
    .execute();
}
