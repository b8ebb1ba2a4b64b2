import { session } from "../platform/session.ts";

export type Query = Record<string, string | undefined>;

/** Every value stays a string: the router's own parser would turn the code "0123e4" into a number. */
export function parseQuery(search: string): Query {
  return Object.fromEntries(new URLSearchParams(search));
}

export function stringifyQuery(query: Query): string {
  const pairs = Object.entries(query).filter(
    (pair): pair is [string, string] => pair[1] !== undefined,
  );
  return pairs.length > 0 ? `?${new URLSearchParams(pairs).toString()}` : "";
}

/** Every navigation carries these. They are for attribution, and prove nothing. */
export function withAttribution(query: Query): Query {
  const { userId, inviteCode, isDeepLink } = session.get() ?? {};
  if (!userId) return query;
  return {
    inviteCode: inviteCode || undefined,
    isDeepLink: String(isDeepLink),
    userId,
    ...query,
  };
}
