import { expect, test } from "../kit/index.ts";

test("a phone's table is read although the page reloads meanwhile", async ({
  phone,
}) => {
  await phone.page.goto("/mine");
  const id = await phone.userId();
  await phone.page.evaluate(() => {
    indexedDB.databases = () => new Promise(() => location.reload());
  });
  expect(await phone.table("meta")).toContainEqual(
    expect.objectContaining({ id }),
  );
});
