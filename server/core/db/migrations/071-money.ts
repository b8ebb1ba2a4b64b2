import { type Kysely, type Migration, sql } from "kysely";

const STATEMENTS = [
  `alter table accounts add column valued_seq integer not null default 0`,
  `alter table accounts add column has_paid integer not null default 0`,
  `alter table accounts add column bonus_owed integer not null default 0`,
  `alter table ledger add column money integer`,
  `alter table orders add column mode text not null default 'live'`,
  `alter table orders add column paid_at bigint`,
  `alter table orders add column country text`,
  `alter table orders add column full_money integer`,
  `alter table orders add column instructions_url text`,
  `alter table orders add column store_fault integer`,
  `alter table orders add column for_book text`,
  `update orders set mode = 'play' where provider = 'demo'`,
  `update orders set mode = 'test' where substr(reference, 1, 8) = 'cs_test_'`,
  `update orders set paid_at = created_at where status = 'paid'`,
  `update accounts set has_paid = 1 where id in (
    select account_id from orders where status = 'paid' and mode != 'test' and taken_money < money
    union select coalesce(a.merged_into, a.id) from ledger l join accounts a on a.id = l.account_id where l.kind = 'grant')`,
  `create table lots (
    holder_id text not null,
    position integer not null,
    purse text not null,
    order_id text,
    for_book text,
    chapter_id text,
    units integer not null,
    money integer not null,
    since bigint not null,
    primary key (holder_id, position)
  )`,
  `create table earnings (
    id text primary key,
    order_id text not null,
    for_book text,
    chapter_id text,
    units integer not null,
    money integer not null,
    undoes text,
    created_at bigint not null,
    month text,
    author_id text,
    share integer
  )`,
  `create index earnings_by_order on earnings (order_id)`,
  `create index earnings_by_month on earnings (month, created_at)`,
  `create table statements (month text primary key, closed_at bigint not null)`,
  `create table statement_lines (
    month text not null references statements (month),
    position integer not null,
    author_id text,
    author text not null,
    for_book text,
    title text not null,
    currency text not null,
    share integer not null,
    units integer not null,
    author_money bigint not null,
    store_money bigint not null,
    primary key (month, position)
  )`,
  `create table payouts (
    id text primary key,
    author_id text not null references authors (id),
    currency text not null,
    money bigint not null,
    note text not null,
    created_at bigint not null
  )`,
];

interface RefundLine {
  account_id: string;
  seq: number;
  units: number;
  id: string;
  pack_units: number;
  price: number;
  taken_money: number;
}

/** Refund lines had no money. An order's add up to what stands against it, each by its share of the pack. */
async function priceRefunds(db: Kysely<unknown>): Promise<void> {
  const { rows } = await sql<RefundLine>`
    select l.account_id, l.seq, 0 - l.coins - l.bonus as units, o.id,
      o.coins + o.bonus as pack_units, o.money as price, o.taken_money
    from ledger l join orders o on o.id = rtrim(rtrim(l.subject, '0123456789'))
    where l.kind = 'refund' order by o.id, l.created_at, l.seq`.execute(db);
  let [units, taken] = [0, 0];
  for (const [index, line] of rows.entries()) {
    const isLast = rows[index + 1]?.id !== line.id;
    units += line.units;
    const total = isLast
      ? line.taken_money
      : Math.round((line.price * units) / (line.pack_units || 1));
    await sql`update ledger set money = ${taken - total} where account_id = ${line.account_id} and seq = ${line.seq}`.execute(
      db,
    );
    [units, taken] = isLast ? [0, 0] : [units, total];
  }
}

/** Each ledger is then valued from its first line, by the code that values new lines. */
export const money: Migration = {
  async up(db) {
    for (const statement of STATEMENTS) await sql.raw(statement).execute(db);
    await priceRefunds(db as Kysely<unknown>);
  },
};
