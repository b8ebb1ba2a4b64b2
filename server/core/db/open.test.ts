import { sql } from "kysely";
import { expect, test } from "vitest";
import { openSite } from "../../../tests/kit/server/site.ts";
import { openDatabase } from "./open.ts";

test("a database that a newer version has migrated is refused by name", async () => {
  const { services } = await openSite();
  await sql`insert into kysely_migration values ('999-future', '2999-01-01T00:00:00.000Z')`.execute(
    services.db,
  );
  await expect(openDatabase(services.settings)).rejects.toThrow(
    'newer Dogear (it has "999-future")',
  );
});
