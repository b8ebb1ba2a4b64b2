export const FOREVER = "public, max-age=31536000, immutable";
/** A free chapter may gain a price, so a CDN asks again after five minutes. A device keeps what it has. */
export const WHILE_FREE = `${FOREVER}, s-maxage=300`;
export const REVALIDATE = "no-cache";
export const OWNER_ONLY = "private, no-store";
