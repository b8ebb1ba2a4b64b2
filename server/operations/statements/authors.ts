import { uuid } from "../../../protocol/ids.ts";
import { type Actor, authorize, mayActOn } from "../../core/actor.ts";
import { parseCurrency, parseMoney, wholeNumber } from "../../core/amounts.ts";
import { OperatorError } from "../../core/errors.ts";
import type { Services } from "../../core/services.ts";
import { printable } from "../../core/words.ts";
import { openLines } from "../../money/value/shares.ts";
import { valueLedgers } from "../../money/value/value-ledger.ts";
import {
  changeCatalogue,
  requireBookRow,
} from "../../publishing/books/change-book.ts";

const NOTE_LIMIT = 200;

/** Money is in the currency's smallest unit. */
export interface AuthorAccount {
  id: string;
  name: string;
  books: { id: string; title: string; share: number }[];
  /** `due` is `closed` less `paid`. `open` is of the months that have yet to close. */
  balances: {
    currency: string;
    closed: number;
    paid: number;
    due: number;
    open: number;
  }[];
  payouts: {
    id: string;
    currency: string;
    money: number;
    note: string;
    time: number;
  }[];
}

function groupBy<Row extends { author_id: string | null }>(rows: Row[]) {
  const groups = new Map<string | null, Row[]>();
  for (const row of rows) {
    const group = groups.get(row.author_id) ?? [];
    groups.set(row.author_id, group);
    group.push(row);
  }
  return (authorId: string) => groups.get(authorId) ?? [];
}

/** An actor who answers for some books sees only the authors of whom those are all the books. */
export async function listAuthors(
  services: Services,
  actor: Actor,
): Promise<AuthorAccount[]> {
  const { db, settings } = services;
  await valueLedgers(services);
  const booksOf = groupBy(
    await db
      .selectFrom("books")
      .select(["id", "title", "author_id", "author_share"])
      .orderBy("title")
      .execute(),
  );
  const closedOf = groupBy(
    await db
      .selectFrom("statement_lines")
      .select(["author_id", "currency", "author_money"])
      .execute(),
  );
  const openOf = groupBy(await openLines(services));
  const payoutsOf = groupBy(
    await db
      .selectFrom("payouts")
      .selectAll()
      .orderBy("created_at", "desc")
      .execute(),
  );

  const authors = await db
    .selectFrom("authors")
    .selectAll()
    .orderBy("name")
    .execute();
  return authors.flatMap(({ id, name }) => {
    const [books, closed, open, payouts] = [
      booksOf(id),
      closedOf(id),
      openOf(id),
      payoutsOf(id),
    ];
    const isShown = actor.books
      ? books.length > 0 && books.every((book) => mayActOn(actor, book.id))
      : books.length + closed.length + open.length + payouts.length > 0;
    if (!isShown) return [];
    const currencies = new Set(
      [...closed, ...open, ...payouts].map((row) => row.currency),
    );
    const balances = [...currencies].sort().map((currency) => {
      const sum = <Row extends { currency: string }>(
        rows: Row[],
        of: (row: Row) => number,
      ) =>
        rows.reduce(
          (total, row) => total + (row.currency === currency ? of(row) : 0),
          0,
        );
      const earned = sum(closed, (row) => row.author_money);
      const paid = sum(payouts, (row) => row.money);
      return {
        currency,
        closed: earned,
        paid,
        due: earned - paid,
        open: sum(open, (row) => row.author_money),
      };
    });
    return {
      id,
      name,
      books: books.map(({ id, title, author_share }) => ({
        id,
        title,
        share: author_share ?? settings.authorShare,
      })),
      balances,
      payouts: payouts.map(({ id, currency, money, note, created_at }) => ({
        id,
        currency,
        money,
        note,
        time: created_at,
      })),
    };
  });
}

/** It holds for every month that has yet to close. */
export async function setShare(
  services: Services,
  actor: Actor,
  { bookId, share: typed }: { bookId: string; share: string | number },
): Promise<{ bookId: string; share: number }> {
  authorize(actor);
  const share = wholeNumber("share", typed, 0, 100);
  await changeCatalogue(services, async ({ db }) => {
    await requireBookRow(db, bookId);
    await db
      .updateTable("books")
      .set({ author_share: share })
      .where("id", "=", bookId)
      .execute();
  });
  return { bookId, share };
}

export interface PayoutInput {
  authorId: string;
  /** As it is written, such as "12.50". One below zero corrects a mistake. */
  amount: string | number;
  currency: string;
  note?: string;
  /** A payout that is sent twice under one id is recorded once. */
  id?: string;
}

/** Records money that was sent to an author by other means. */
export async function recordPayout(
  services: Services,
  actor: Actor,
  input: PayoutInput,
): Promise<AuthorAccount> {
  authorize(actor);
  const { authorId, note = "", id = uuid(services.random) } = input;
  const currency = parseCurrency(input.currency);
  const money = parseMoney("amount", input.amount, currency);
  if (money === 0)
    throw new OperatorError("invalid", "amount must not be 0.", {
      field: "amount",
    });
  if (note.length > NOTE_LIMIT)
    throw new OperatorError(
      "invalid",
      `note must be at most ${NOTE_LIMIT} characters.`,
      { field: "note" },
    );
  const find = async () => {
    const author = (await listAuthors(services, actor)).find(
      (each) => each.id === authorId,
    );
    if (author) return author;
    throw new OperatorError(
      "not-found",
      `There is no author "${authorId}" in this store.`,
      {
        reason: "no-author",
      },
    );
  };
  await find();
  await services.db
    .insertInto("payouts")
    .values({
      id,
      author_id: authorId,
      currency,
      money,
      note: printable(note).trim(),
      created_at: services.now(),
    })
    .onConflict((conflict) => conflict.doNothing())
    .execute();
  return find();
}
