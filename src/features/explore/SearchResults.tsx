import { useLingui } from "@lingui/react/macro";
import { useLiveQuery } from "dexie-react-hooks";
import { CloudOff, SearchX } from "lucide-react";
import type { ReactNode } from "react";
import { fold } from "../../../protocol/search.ts";
import { fetchMatches, searchKnownBooks } from "../../data/catalogue/search.ts";
import { BookGroup, BookRow } from "../../parts/BookCards.tsx";
import { categoryName } from "../../words/category-names.ts";
import { db, device } from "../../platform/device.ts";
import { useRefresh } from "../../parts/use-refresh.ts";
import { Waiting } from "../../parts/Waiting.tsx";
import { Message, Note } from "../../ui/Message.tsx";
import { CategoryLinks } from "./CategoryLinks.tsx";

interface SearchResultsProps {
  query: string;
  categories: string[];
  onPick: () => void;
}

export function SearchResults({
  query,
  categories,
  onPick,
}: SearchResultsProps): ReactNode {
  const { t } = useLingui();
  const refresh = useRefresh(query, () => fetchMatches(device, query));
  const { state } = refresh;
  // It carries the state that it was read in, or "nothing found" would flash before the results.
  const found = useLiveQuery(
    async () => ({ state, books: await searchKnownBooks(db, query) }),
    [query, state],
  );
  const named = categories.filter((category) =>
    fold(categoryName(category)).startsWith(fold(query)),
  );

  function nothing(): ReactNode {
    if (found?.state !== "done" && found?.state !== "offline")
      return <Waiting refresh={refresh} />;
    return (
      <Message
        icon={SearchX}
        title={t`No book matches`}
        text={t`Try fewer words, or the author’s name.`}
      />
    );
  }
  return (
    <>
      {state === "offline" && (
        <Note
          icon={CloudOff}
        >{t`With no signal, only books that this device has seen are searched.`}</Note>
      )}
      <CategoryLinks categories={named} />
      <div onClick={onPick}>
        <BookGroup look="rows">
          {found?.books.map((book) => (
            <BookRow key={book.id} book={book} />
          ))}
        </BookGroup>
      </div>
      {found?.books.length === 0 && named.length === 0 && nothing()}
    </>
  );
}
