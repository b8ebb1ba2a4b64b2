/**
 * WebKit freezes a page for the Back button with its transactions still open,
 * and every later page then waits for their locks. So they are aborted, as
 * they would be if the page were closed. Watching at the source covers Dexie's
 * and the vault's alike.
 */
export function releaseOnLeaving(): void {
  if (typeof IDBDatabase === "undefined") return;
  const open = new Set<IDBTransaction>();
  const begin = IDBDatabase.prototype.transaction;
  IDBDatabase.prototype.transaction = function (...terms) {
    const made = begin.apply(this, terms);
    open.add(made);
    for (const end of ["complete", "abort"])
      made.addEventListener(end, () => open.delete(made));
    return made;
  };
  addEventListener("pagehide", ({ persisted }) => {
    if (!persisted) return;
    for (const transaction of open) {
      try {
        transaction.abort();
      } catch {
        // It is committing already, and needs no more from this page.
      }
    }
  });
}
