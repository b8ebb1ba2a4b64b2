/** Which chapters fill a trip for the fewest coins. Pure: it knows only minutes and prices. */

export interface Stretch {
  minutes: number;
  /** 0 for one that is free or already unlocked. */
  price: number;
}

/** When the trip cannot be filled, a book whose paid chapters add less than this share of it gets no coins. */
const WORTH_BUYING = 0.05;

const minutesOf = (stretches: Stretch[]) =>
  stretches.reduce((sum, { minutes }) => sum + minutes, 0);

/** For each sum that buys more of a book, how many of its chapters that makes readable in a row. */
function purchases(book: Stretch[], budget: number, target: number) {
  const found = [{ count: 0, price: 0, minutes: 0 }];
  for (const stretch of book) {
    const last = found[found.length - 1]!;
    if (last.minutes >= target || last.price + stretch.price > budget) break;
    const next = {
      count: last.count + 1,
      price: last.price + stretch.price,
      minutes: last.minutes + stretch.minutes,
    };
    if (stretch.price === 0) found.pop();
    found.push(next);
  }
  return found;
}

/** How many chapters of each book the cheapest purchase that fills the trip, or else the longest, makes readable. */
function cheapestReach(
  books: Stretch[][],
  target: number,
  budget: number,
): number[] {
  let plans = [{ counts: [] as number[], price: 0, minutes: 0 }];
  for (const book of books) {
    const options = purchases(book, budget, target);
    let longest = -1;
    plans = plans
      .flatMap((plan) =>
        options.map(({ count, price, minutes }) => ({
          counts: [...plan.counts, count],
          price: plan.price + price,
          minutes: Math.min(target, plan.minutes + minutes),
        })),
      )
      // Between equals, the book that was read last gets the coins.
      .reverse()
      .sort((a, b) => a.price - b.price || b.minutes - a.minutes)
      .filter(({ price, minutes }) => {
        if (price > budget || minutes <= longest) return false;
        longest = minutes;
        return true;
      });
  }
  const best = plans[plans.length - 1]!;
  if (best.minutes >= target) return best.counts;
  return books.map((book, index) => {
    const reach = book.slice(0, best.counts[index]);
    const firstPaid = reach.findIndex(({ price }) => price > 0);
    const isWorthIt =
      firstPaid < 0 ||
      minutesOf(reach.slice(firstPaid)) >= target * WORTH_BUYING;
    return isWorthIt ? reach.length : firstPaid;
  });
}

/** Chapter by chapter within `reach`, each book getting twice the time of the next. */
function shareOut(
  books: Stretch[][],
  target: number,
  reach: number[],
): number[] {
  const taken = books.map((book, index) => ({
    book,
    index,
    count: 0,
    minutes: 0,
  }));
  while (taken.reduce((sum, { minutes }) => sum + minutes, 0) < target) {
    const [next] = taken
      .filter(({ index, count }) => count < reach[index]!)
      .sort((a, b) => a.minutes * 2 ** a.index - b.minutes * 2 ** b.index);
    if (!next) break;
    next.minutes += next.book[next.count++]!.minutes;
  }
  return taken.map(({ count }) => count);
}

/** How many of each book's next chapters to take. `books` come with the one last read first. */
export function fillTrip(
  books: Stretch[][],
  target: number,
  budget: number,
): number[] {
  const priceOf = (counts: number[]) =>
    books
      .flatMap((book, index) => book.slice(0, counts[index]))
      .reduce((sum, { price }) => sum + price, 0);
  const cheapest = shareOut(
    books,
    target,
    cheapestReach(books, target, budget),
  );
  const even = shareOut(
    books,
    target,
    books.map(({ length }) => length),
  );
  return priceOf(even) <= priceOf(cheapest) ? even : cheapest;
}
