import { refreshLibraryCopies } from "../catalogue/library-copies.ts";
import type { Device } from "../device.ts";
import { fetchLoans, closeEndedLoans } from "../wallet/loans.ts";
import { isDiskFull } from "../write.ts";
import { sync } from "./sync.ts";

export const BACKGROUND_SYNC_TAG = "dogear-outbox";

/** A sync, and then the text that it made due. The page and the worker both run this. */
export async function catchUp(device: Device): Promise<void> {
  await sync(device);
  await device.exclusive("dogear-copies", async () => {
    try {
      await fetchLoans(device);
      await refreshLibraryCopies(device);
      await closeEndedLoans(device);
    } catch (error) {
      // These are only copies, and trying again soon would find the disk as full.
      if (!isDiskFull(error)) throw error;
    }
  });
}
