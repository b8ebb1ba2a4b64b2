import {
  type Annotation,
  ANNOTATION_LIMIT,
  type annotationCommands,
} from "../../../protocol/annotations.ts";
import type { AccountChange } from "../accounts/change-account.ts";
import { findBook } from "../../catalogue/books.ts";
import type { CommandHandlers } from "../sync/command-handler.ts";
import { changedSince, type Feeds } from "../sync/feed.ts";

async function countOthers(
  { db, account }: AccountChange,
  id: string,
): Promise<number> {
  const { others } = await db
    .selectFrom("annotations")
    .select(({ fn }) => fn.count("annotation").as("others"))
    .where("account_id", "=", account.id)
    .where("id", "!=", id)
    .executeTakeFirstOrThrow();
  return Number(others);
}

export const annotationHandlers: CommandHandlers<
  keyof typeof annotationCommands
> = {
  async annotate(change, annotation) {
    const { id, bookId } = annotation;
    if (!(await findBook(change.db, bookId))) return "not-found";
    if ((await countOthers(change, id)) >= ANNOTATION_LIMIT) return "too-many";
    const fields = {
      annotation: JSON.stringify(annotation),
      ...change.stamp(),
    };
    await change.db
      .insertInto("annotations")
      .values({ id, ...fields })
      .onConflict((conflict) =>
        conflict.columns(["account_id", "id"]).doUpdateSet(fields),
      )
      .execute();
    return undefined;
  },

  async removeAnnotation(change, { id }) {
    await change.db
      .updateTable("annotations")
      .set({ annotation: null, ...change.stamp() })
      .where("account_id", "=", change.account.id)
      .where("id", "=", id)
      .execute();
    return undefined;
  },
};

export const annotationFeeds: Feeds<"annotations"> = {
  async annotations(db, accountId, since) {
    const rows = await db
      .selectFrom("annotations")
      .select(["id", "annotation"])
      .where(changedSince(accountId, since.version))
      .execute();
    return rows.map(({ id, annotation }) => ({
      id,
      annotation: annotation
        ? (JSON.parse(annotation) as Annotation)
        : undefined,
    }));
  },
};
