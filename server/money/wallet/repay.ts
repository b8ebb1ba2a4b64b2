import type { Services } from "../../core/services.ts";
import { changeAccount } from "../../readers/accounts/change-account.ts";
import { returnUnlock } from "./return-unlock.ts";

/** A job, for a chapter or a whole book that can no longer be read. Nobody is repaid twice. */
export async function repayBuyers(
  services: Services,
  { bookId, chapterId }: { bookId: string; chapterId?: string },
): Promise<void> {
  const bought = await services.db
    .selectFrom("unlocks")
    .innerJoin("accounts", "accounts.id", "account_id")
    .select(["account_id", "chapter_id"])
    .where("book_id", "=", bookId)
    .$if(!!chapterId, (query) => query.where("chapter_id", "=", chapterId!))
    .where("kind", "in", ["guest", "member"])
    .execute();
  for (const { account_id, chapter_id } of bought) {
    await changeAccount(services, account_id, (change) =>
      returnUnlock(change, chapter_id),
    );
    // SQLite answers at once, so readers' requests would never get a turn.
    await new Promise(setImmediate);
  }
}
