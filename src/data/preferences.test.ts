import { expect, test, vi } from "vitest";
import { preference, readPreference } from "./preferences.ts";

test("all who watch one preference see what any of them chooses", () => {
  const [mine, theirs] = [preference("scheme"), preference("scheme")];
  const listener = vi.fn();
  theirs.subscribe(listener);
  mine.set("dark");
  expect([theirs.get(), readPreference("scheme")]).toEqual(["dark", "dark"]);
  expect(listener).toHaveBeenCalledOnce();
  expect(preference("subtitles").get()).toBeUndefined();
  mine.set(undefined);
});
