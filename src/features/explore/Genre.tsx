import { useParams } from "@tanstack/react-router";
import type { ReactNode } from "react";
import { Screen } from "../../parts/Screen.tsx";
import { categoryName } from "../../words/category-names.ts";
import { FilteredBooks, useFirstBook } from "./FilteredBooks.tsx";

export default function Genre(): ReactNode {
  const { category } = useParams({ from: "/genre/$category" });
  const first = useFirstBook({ category });
  return (
    <Screen title={categoryName(category)} wide isWaiting={!first}>
      <FilteredBooks filter={{ category }} />
    </Screen>
  );
}
