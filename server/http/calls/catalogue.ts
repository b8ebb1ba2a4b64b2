import { toWireBook } from "../../../protocol/catalogue.ts";
import { CallFailure } from "../../core/call-failure.ts";
import type { Handlers } from "./handlers.ts";
import { findBook } from "../../catalogue/books.ts";

export const catalogueHandlers: Handlers<"bookInfo"> = {
  async bookInfo({ store }, { bookId }) {
    const book = await findBook(store.db, bookId);
    if (!book) throw new CallFailure("not-found");
    return { book: toWireBook(book) };
  },
};
