import { sql } from "kysely";
import { createApp } from "../../../server/http/app.ts";
import { newStaff } from "../../kit/server/staff.ts";
import { createDice } from "../../simulation/dice.ts";
import { addBooks, bookMaker } from "../catalogue/generate.ts";
import { medians, type Row } from "../rows.ts";
import { openShop } from "../store/shop.ts";

const BOOKS = 20_000;
const READERS = 1_000_000;
const CALLS_A_ROUND = 30;

/** Every reader has an address, and one in ten an order. */
async function storeOf(books: number, readers: number) {
  const shop = await openShop("");
  const { services } = shop;
  await addBooks(services.db, bookMaker(createDice(1)), 0, books);
  for (const statement of [
    `with recursive n(i) as (select 1000001 union all select i + 1 from n where i < ${1_000_000 + readers})
      insert into accounts (id, version, coins, bonus, ledger_seq, invite_code, is_deep, attribution, created_at)
      select 'u' || i, 1, 0, 0, 0, i, 0, '{}', 0 from n`,
    `insert into identities (provider, subject, account_id) select 'email', id || '@example.com', id from accounts`,
    `insert into orders (account_id, id, provider, status, pack_id, coins, bonus, money, currency, created_at)
      select id, 'o' || id, 'stripe', 'open', 'p', 1, 0, 1, 'USD', 0 from accounts where id like '%0'`,
  ])
    await sql.raw(statement).execute(services.db);
  const app = await createApp(services);
  const owner = await newStaff({ app, services }, "owner");

  async function perCall(work: (index: number) => Promise<unknown[]>) {
    const start = performance.now();
    for (let index = 0; index < CALLS_A_ROUND; index++)
      if ((await work(index)).length === 0) throw new Error("Nothing found.");
    return (performance.now() - start) / CALLS_A_ROUND;
  }
  return {
    list() {
      let after: string | undefined;
      return perCall(async () => {
        const page = await owner.call("books", { after });
        after = page.next;
        return page.rows;
      });
    },
    search: () =>
      perCall((index) => {
        const id = `u${1_000_010 + (readers / 100) * index}`;
        const query = [id, `${id}@example.com`, `o${id}`][index % 3]!;
        return owner.call("findReaders", { query });
      }),
    close: () => app.close().then(shop.close),
  };
}

export async function studioLists(): Promise<Row[]> {
  const small = await storeOf(BOOKS / 10, READERS / 10);
  const large = await storeOf(BOOKS, READERS);
  const rows: Row[] = [];
  for (const [what, measure] of [
    ["list", "A page of the studio's book list at 20,000 books, against 2,000"],
    ["search", "Finding a reader among a million, against 100,000"],
  ] as const)
    rows.push({
      measure,
      unit: "ms",
      ...(await medians({ ours: large[what], baseline: small[what] })),
      target: { ratio: 2 },
    });
  await Promise.all([small.close(), large.close()]);
  return rows;
}
