import { type Migration, sql } from "kysely";

const ORDER_COLUMNS = [
  "buyer_id text not null default ''",
  "vip_days integer not null default 0",
  "email text",
  "language text",
  "reference text",
  "payment_id text",
  "checks_begun integer not null default 0",
  "check_applied integer not null default 0",
  "reversed integer not null default 0",
  "taken_money integer not null default 0",
  "taken_coins integer not null default 0",
  "taken_bonus integer not null default 0",
];

const STATEMENTS = [
  `alter table accounts add column vip_until bigint not null default 0`,
  ...ORDER_COLUMNS.map((column) => `alter table orders add column ${column}`),
  `create unique index orders_by_id on orders (id)`,
  `create index orders_by_payment on orders (payment_id)`,
  `create index orders_by_email on orders (email)`,
];

export const payments: Migration = {
  async up(db) {
    for (const statement of STATEMENTS) await sql.raw(statement).execute(db);
  },
};
