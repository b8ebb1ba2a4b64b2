import type { Vip } from "../../protocol/check-in.ts";
import type { Db } from "../core/db/schema.ts";
import type { Services } from "../core/services.ts";
import type { AccountChange, Account } from "./accounts/change-account.ts";
import type { AccountTables } from "./accounts/subject.ts";
import type { CommandHandlers } from "./sync/command-handler.ts";
import type { Feeds } from "./sync/feed.ts";

type Hook = (change: AccountChange) => Promise<void>;

/** What money adds to a reader's acts, in the same transaction. */
export interface MoneyHooks {
  guestCreated: Hook;
  firstSignIn: Hook;
  beforePull: Hook;
  vipOf(services: Services, account: Account): Vip | undefined;
  goesInOrder(services: Services, account: Account): boolean;
  accountToRestore(db: Db, orderId: string): Promise<string>;
}

declare module "../core/services.ts" {
  interface Wiring {
    commands: CommandHandlers;
    feeds: Feeds;
    accountTables: AccountTables;
    money: MoneyHooks;
  }
}
