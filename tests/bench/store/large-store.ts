import { execFile } from "node:child_process";
import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { promisify } from "node:util";
import { sql } from "kysely";
import { writeStoreValue } from "../../../server/core/db/store-values.ts";
import { audit } from "../../../server/money/wallet/audit.ts";
import { addBook } from "../../kit/server/books.ts";
import { medians, type Row } from "../rows.ts";
import { PROGRAM } from "./processes.ts";
import { CHAPTER_LENGTH, openShop } from "./shop.ts";

const UNLOCKS_EACH = 20;
const CHAPTERS = 5000;
const LONGEST_WAIT_MS = 250;
const LEDGER_COLUMNS =
  "account_id, version, seq, kind, subject, coins, bonus, created_at";

async function timed(work: () => Promise<unknown>): Promise<number> {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

async function shopWithLedger(readers: number) {
  const shop = await openShop("");
  const { db } = shop.services;
  await addBook(shop.services, { chapters: UNLOCKS_EACH, free: 0 });
  for (const statement of [
    `with recursive n(i) as (select 1 union all select i + 1 from n where i < ${readers})
      insert into accounts (id, version, coins, bonus, ledger_seq, invite_code, is_deep, attribution, created_at)
      select 'u' || i, 1, 0, 0, ${UNLOCKS_EACH + 1}, i, 0, '{}', 0 from n`,
    `insert into ledger (${LEDGER_COLUMNS}) select id, 1, 0, 'grant', 'bench', ${UNLOCKS_EACH}, 0, 0 from accounts`,
    `insert into ledger (${LEDGER_COLUMNS}) select a.id, 1, position, 'unlock', c.id, -1, 0, 0 from accounts a, chapters c`,
    `insert into unlocks (account_id, version, chapter_id, book_id, price) select a.id, 1, c.id, book_id, 1 from accounts a, chapters c`,
  ])
    await sql.raw(statement).execute(db);
  return shop;
}

async function auditing(): Promise<Row> {
  const [small, large] = [
    await shopWithLedger(300),
    await shopWithLedger(3000),
  ];
  const times = await medians({
    ours: () => timed(() => audit(large.services.db)),
    baseline: () => timed(() => audit(small.services.db)),
  });
  await Promise.all([small.close(), large.close()]);
  return {
    measure: "`audit` of 63,000 ledger lines, against a tenth of them",
    unit: "ms",
    ...times,
    target: { ratio: 12 },
  };
}

/** An unlock takes the same lock as the write that is timed here. */
async function writingBesideImports(): Promise<Row[]> {
  const { env, services, close } = await openShop("");
  const path = join(env.DOGEAR_DATA, "long.txt");
  const line = "The tide went out at noon and did not come back that day. ";
  const rows: Row[] = [];
  for (const [count, what] of [
    [CHAPTERS, "5,000 chapters are imported"],
    [CHAPTERS + 1, "one is added to them"],
  ] as const) {
    const chapters = Array.from(
      { length: count },
      (_, i) =>
        `Chapter ${i + 1}\n\n${`Day ${i} began. `.padEnd(CHAPTER_LENGTH / 2, line)}\n\n`,
    );
    await writeFile(path, chapters.join(""));
    let isDone = false;
    const command = promisify(execFile)(
      process.execPath,
      [PROGRAM, "import", path],
      { env: { ...process.env, ...env } },
    ).finally(() => (isDone = true));
    let longest = 0;
    while (!isDone) {
      longest = Math.max(
        longest,
        await timed(() =>
          services.db
            .transaction()
            .execute((db) => writeStoreValue(db, "bench", longest, "replace")),
        ),
      );
      await sleep(10);
    }
    await command;
    rows.push({
      measure: `A write's longest wait on SQLite while ${what}, against the limit`,
      unit: "ms",
      ours: longest,
      baseline: LONGEST_WAIT_MS,
      target: { ratio: 1 },
    });
  }
  await close();
  return rows;
}

export async function largeStore(): Promise<Row[]> {
  return [await auditing(), ...(await writingBesideImports())];
}
