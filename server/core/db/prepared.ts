/** How many statements a connection keeps prepared. */
export const PREPARED_STATEMENTS = 500;
/** A longer one has a batch of rows or ids in it, and is unlikely to come again. */
export const LONGEST_PREPARED = 1500;
