import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Services } from "../../../server/core/services.ts";
import { readSettings } from "../../../server/core/settings/settings.ts";
import { postToLedger } from "../../../server/money/wallet/ledger.ts";
import { changeAccount } from "../../../server/readers/accounts/change-account.ts";
import { openServices } from "../../../server/wiring/services.ts";
import { Caller } from "../../kit/server/caller.ts";
import { type Answer, receive, toSent } from "../../kit/server/inject.ts";
import type { Site } from "../../kit/server/site.ts";

export const COINS = 1000;
/** About 3,000 words. */
export const CHAPTER_LENGTH = 17_000;

/** On SQLite if `databaseUrl` is empty. */
export async function openShop(databaseUrl: string) {
  const folder = await mkdtemp(join(tmpdir(), "dogear-bench-"));
  const env = {
    DOGEAR_DATA: folder,
    DATABASE_URL: databaseUrl,
    DOGEAR_TRUST_PROXY: "1",
  };
  const services = await openServices(readSettings(env));
  return {
    env,
    services,
    async close() {
      await services.db.destroy();
      await rm(folder, { recursive: true, force: true });
    },
  };
}

/** A caller over real HTTP, each from a network of its own, as if through a load balancer. */
export class Reader extends Caller {
  private readonly pickNode: () => string;
  readonly address: string;

  constructor(index: number, pickNode: () => string) {
    super({} as Site);
    this.pickNode = pickNode;
    this.address = `10.0.${index >> 8}.${index & 255}`;
  }

  override async get(url: string, init: RequestInit = {}): Promise<Answer> {
    const { method, body, headers } = toSent(url, init, this);
    const response = await fetch(this.pickNode() + url, {
      method,
      body,
      headers: { ...headers, "x-forwarded-for": this.address },
    });
    const answer = {
      status: response.status,
      headers: Object.fromEntries(response.headers),
      body: await response.text(),
    };
    receive(answer, this);
    return answer;
  }
}

export function addReaders(
  services: Services,
  count: number,
  pickNode: () => string,
): Promise<Reader[]> {
  return Promise.all(
    Array.from({ length: count }, async (_, index) => {
      const reader = await new Reader(index, pickNode).register();
      await changeAccount(services, reader.userId, (change) =>
        postToLedger(change, "grant", "bench", { coins: COINS, bonus: 0 }),
      );
      return reader;
    }),
  );
}
