import { Link } from "@tanstack/react-router";
import type { ReactNode } from "react";
import { categoryName } from "../../words/category-names.ts";
import chips from "../../ui/chips.module.css";

export function CategoryLinks({
  categories,
}: {
  categories: string[];
}): ReactNode {
  if (categories.length === 0) return null;
  return (
    <div className={chips.chips}>
      {categories.map((category) => (
        <Link key={category} to="/genre/$category" params={{ category }}>
          {categoryName(category)}
        </Link>
      ))}
    </div>
  );
}
