import { useNavigate, useParams, useSearch } from "@tanstack/react-router";

export function useParam(name: string): string {
  return useParams({
    strict: false,
    select: (all: Record<string, string>) => all[name] ?? "",
  });
}

/** A value kept in the address, so that Back and a reload keep it. */
export function useQueryValue(
  name: string,
  usual = "",
): [string, (value: string) => void] {
  const navigate = useNavigate();
  const search: Record<string, string | number | undefined> = useSearch({
    strict: false,
  });
  return [
    String(search[name] ?? usual),
    (value) =>
      void navigate({
        to: ".",
        search: (all: object) => ({ ...all, [name]: value || undefined }),
        replace: true,
        resetScroll: false,
      }),
  ];
}
