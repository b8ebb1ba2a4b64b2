import { sql } from "kysely";
import { addBook } from "../../kit/server/books.ts";
import { placeOf, unlockOf } from "../../kit/server/caller.ts";
import { medians, ROUNDS, type Row } from "../rows.ts";
import { startNode, startPostgres } from "./processes.ts";
import { addReaders, openShop } from "./shop.ts";

const ACCOUNTS = 1_000_000;
const LINES_EACH = 10;
const CLIENTS = 50;

/** Every account has a library row and ten ledger lines. Their ids are spread as real ones are. */
async function crowdedShop(databaseUrl: string, accounts: number) {
  const shop = await openShop(databaseUrl);
  const book = await addBook(shop.services, {
    chapters: LINES_EACH + ROUNDS,
    free: 0,
  });
  const statements = [
    // The rows are sound, and checking ten million references takes minutes.
    databaseUrl
      ? "set local session_replication_role = replica"
      : "pragma cache_size = -500000",
    `with recursive n(i) as (select 1 union all select i + 1 from n where i < ${accounts})
      insert into accounts (id, version, coins, bonus, ledger_seq, invite_code, is_deep, attribution, created_at)
      select 'u' || (100000000 + cast(i as bigint) * ${Math.floor(899_000_000 / accounts)}), 1, 0, 0, ${LINES_EACH}, i, 0, '{}', 0 from n`,
    `insert into ledger (account_id, version, seq, kind, subject, coins, bonus, created_at)
      select a.id, 1, position, 'unlock', c.id, 0, 0, 0 from accounts a cross join chapters c where position <= ${LINES_EACH}`,
    `insert into library (account_id, version, book_id, created_version, downloaded, auto_unlock_price, trail_version, read_at)
      select id, 1, '${book.id}', 1, 0, 0, 0, 1 from accounts`,
  ];
  await shop.services.db.transaction().execute(async (db) => {
    for (const statement of statements) await sql.raw(statement).execute(db);
  });
  if (databaseUrl) await sql`analyze`.execute(shop.services.db);
  const node = await startNode(shop.env);
  const readers = await addReaders(shop.services, CLIENTS, () => node.url);
  const timed = (commandOf: typeof placeOf) => async (round: number) => {
    const start = performance.now();
    await Promise.all(
      readers.map((reader) => reader.do(commandOf(book, round + 1))),
    );
    return (performance.now() - start) / CLIENTS;
  };
  return {
    unlock: timed(unlockOf),
    place: timed((book) => placeOf(book, 1)),
    close: () => node.kill().then(shop.close),
  };
}

async function millionOn(
  engine: string,
  databaseUrl: (name: string) => Promise<string>,
): Promise<Row[]> {
  const large = await crowdedShop(await databaseUrl("large"), ACCOUNTS);
  const small = await crowdedShop(await databaseUrl("small"), ACCOUNTS / 10);
  const rows: Row[] = [];
  for (const [name, what] of [
    ["unlock", "An unlock"],
    ["place", "A sync that moves the place"],
  ] as const)
    rows.push({
      measure: `${what} on ${engine} among a million accounts, against a tenth of them`,
      unit: "ms",
      ...(await medians({ ours: large[name], baseline: small[name] })),
      target: { ratio: 1.5 },
    });
  await Promise.all([large.close(), small.close()]);
  return rows;
}

export async function million(): Promise<Row[]> {
  const postgres = await startPostgres();
  try {
    return [
      ...(await millionOn("SQLite", async () => "")),
      ...(await millionOn("PostgreSQL", postgres.createDatabase)),
    ];
  } finally {
    await postgres.stop();
  }
}
