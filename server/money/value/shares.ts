import { sql } from "kysely";
import type { Tables } from "../../core/db/schema.ts";
import type { Services } from "../../core/services.ts";

export type ShareLine = Omit<Tables["statement_lines"], "month" | "position">;

/** An earning that takes back a closed one does so from the same author, at the same share. */
export function authorOfEarning(usualShare: number) {
  const of = (undone: string, current: string) =>
    sql.raw(`(select ${undone} from earnings undone where undone.id = earnings.undoes),
      (select ${current} from books where books.id = earnings.for_book)`);
  return {
    author_id: sql<string | null>`coalesce(${of("author_id", "author_id")})`,
    share: sql<number>`case when earnings.for_book is null then 0
      else coalesce(${of("share", "author_share")}, ${sql.lit(usualShare)}) end`,
  };
}

/** Halves go away from zero, so that a refund takes back just what was given. */
function percentOf(money: number, percent: number): number {
  return Math.sign(money) * Math.round((Math.abs(money) * percent) / 100) || 0;
}

/** The real money that no closed statement has, by book and currency, at today's shares. */
export async function openLines(
  { db, settings }: Pick<Services, "db" | "settings">,
  from = 0,
  until = Number.MAX_SAFE_INTEGER,
): Promise<ShareLine[]> {
  const { author_id, share } = authorOfEarning(settings.authorShare);
  const { rows } = await sql<ShareLine & { money: number }>`
    select e.author_id, coalesce(authors.name, '') as author, e.for_book,
      coalesce(books.title, '') as title, e.currency, e.share, sum(e.units) as units, sum(e.money) as money
    from (
      select ${author_id} as author_id, ${share} as share, earnings.for_book, orders.currency, earnings.units, earnings.money
      from earnings join orders on orders.id = earnings.order_id
      where month is null and orders.mode = 'live' and earnings.created_at >= ${from} and earnings.created_at < ${until}
    ) e left join authors on authors.id = e.author_id left join books on books.id = e.for_book
    group by e.author_id, authors.name, e.for_book, books.title, e.currency, e.share
    having sum(e.money) != 0 order by 2, 4, 5, 6`.execute(db);
  return rows.map(({ money, ...line }) => {
    const author_money = percentOf(money, line.share);
    return { ...line, author_money, store_money: money - author_money };
  });
}
