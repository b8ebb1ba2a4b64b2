/** Keeps one statement's parameters well under both engines' limits. */
const ROWS_PER_STATEMENT = 200;

export function* batches<Row>(rows: Row[]): Generator<Row[]> {
  for (let start = 0; start < rows.length; start += ROWS_PER_STATEMENT) {
    yield rows.slice(start, start + ROWS_PER_STATEMENT);
  }
}
