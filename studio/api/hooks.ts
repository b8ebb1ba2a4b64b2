import {
  keepPreviousData,
  QueryClient,
  useInfiniteQuery,
  useQuery,
} from "@tanstack/react-query";
import { call, type CallName, type Input, type Output } from "./call.ts";

export const queries = new QueryClient({
  defaultOptions: {
    queries: { retry: false, networkMode: "always", refetchOnReconnect: true },
  },
});

interface CallOptions<Data> {
  enabled?: boolean;
  /** Asks again every second for as long as this holds. */
  pollWhile?(data: Data): boolean;
  /** For slow calls, and for what a form is filled from. */
  once?: boolean;
}

export function useCall<Name extends CallName>(
  name: Name,
  input: Input<Name>,
  { enabled, pollWhile, once }: CallOptions<Output<Name>> = {},
) {
  return useQuery<Output<Name>>({
    queryKey: [name, input],
    queryFn: () => call(name, input),
    enabled,
    refetchInterval: ({ state }) =>
      !!state.data && !!pollWhile?.(state.data) && 1000,
    ...(once && {
      refetchOnWindowFocus: false,
      refetchOnReconnect: false,
      gcTime: 0,
    }),
  });
}

export function usePages<Name extends "books" | "comments" | "auditLog">(
  name: Name,
  input: Input<Name>,
) {
  type Page = { rows: Output<Name>["rows"][number][]; next?: string };
  return useInfiniteQuery({
    queryKey: [name, input, "pages"],
    queryFn: ({ pageParam }) =>
      call(name, { ...input, after: pageParam || undefined }) as Promise<Page>,
    initialPageParam: "",
    getNextPageParam: ({ next }) => next,
    select: ({ pages }) => pages.flatMap(({ rows }) => rows),
    placeholderData: keepPreviousData,
  });
}

/** Makes a change, and resolves once the screen shows it. */
export async function act<Name extends CallName>(
  name: Name,
  input: Input<Name>,
): Promise<Output<Name>> {
  const result = await call(name, input);
  await queries.invalidateQueries({
    predicate: ({ queryKey }) =>
      !["doctor", "report"].includes(String(queryKey[0])),
  });
  return result;
}
