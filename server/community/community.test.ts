import { expect, test } from "vitest";
import { addBook } from "../../tests/kit/server/books.ts";
import { Caller, newGuest, refusals } from "../../tests/kit/server/caller.ts";
import { dogear } from "../../tests/kit/server/cli.ts";
import { openConnectedSite } from "../../tests/stand-ins/connected-site.ts";
import { startPushService } from "../../tests/stand-ins/push-service.ts";
import { COMMENTS_AN_HOUR } from "./comments.ts";

const HOSTILE = `<img src=x onerror=alert(1)>\u001b[2J\0\u202e\r\nBcc: x@localhost ${"w".repeat(900)}`;
const STEERING = /[^\P{Cc}\n]|\u202e/u;

async function community() {
  const service = await startPushService();
  const site = await openConnectedSite({
    ...service.env,
    DOGEAR_OPERATOR_EMAIL: "owner@example.com",
  });
  const { id: bookId } = await addBook(site.services);
  const [ann, bo, device] = [
    await newGuest(site),
    await newGuest(site),
    service.subscribe(),
  ];
  await ann.call("savePushId", {
    pushId: JSON.stringify(device.subscription),
    language: "pt",
  });
  const comment = (id, text = id, parentId?) => ({
    kind: "comment",
    payload: { id, bookId, text, parentId },
  });
  const list = async (request = {}) =>
    (await new Caller(site).call("commentList", { bookId, ...request })).list;
  const cli = (...args) =>
    dogear(
      {
        DOGEAR_DATA: site.services.settings.dataFolder,
        DATABASE_URL: site.services.settings.databaseUrl ?? "",
      },
      ...args,
    );
  return { site, ann, bo, pushes: device.received, comment, list, cli };
}

const about = (kind, commentId, more = {}) => ({
  kind,
  payload: { commentId, ...more },
});

test("a batch sent twice makes each comment once and in order, and a reply pushes once", async () => {
  const { site, ann, bo, pushes, comment, list } = await community();
  // A new guest's link would wait for approval.
  site.clock.now += 8 * 24 * 3_600_000;
  await ann.do(comment("first"), comment("second"));
  site.clock.now += 1000;
  const batch = [
    comment("z", HOSTILE, "first"),
    comment("a", "a", "z"),
    about("likeComment", "first", { liked: true }),
  ].map((command) => bo.entry(command));
  await bo.sync(...batch);
  await bo.sync(...batch);
  await site.runJobs();

  expect(await list()).toMatchObject([{ id: "second" }, { id: "first" }]);
  expect((await list({ order: "hot" }))[0]).toMatchObject({
    id: "first",
    likes: 1,
    replies: 2,
  });
  expect((await list({ parentId: "first" })).map(({ id }) => id)).toEqual([
    "first",
    "z",
    "a",
  ]);
  expect((await ann.call("mineActivities", {})).list).toHaveLength(4);
  expect(pushes).toMatchObject([{ title: "Responderam ao seu comentário" }]);
  expect(pushes[0].body).not.toMatch(STEERING);

  expect(
    refusals(await bo.do(about("deleteComment", "first"), comment("first"))),
  ).toEqual(["not-found", "invalid"]);
  await ann.do(
    about("deleteComment", "first"),
    about("deleteComment", "second"),
  );
  expect(await list()).toMatchObject([{ id: "first", text: "", replies: 2 }]);
});

test("comments are limited by the hour, and the operator removes reported ones and bans", async () => {
  const { site, ann, bo, comment, list, cli } = await community();
  const many = Array.from({ length: COMMENTS_AN_HOUR + 1 }, (_, index) =>
    comment(`c${index}`, HOSTILE),
  );
  expect(refusals(await bo.do(...many)).slice(-2)).toEqual([
    undefined,
    "too-often",
  ]);
  await ann.do(about("reportComment", "c29"), about("reportComment", "c28"));

  const { stdout } = await cli("moderate");
  expect(stdout).toContain(`c29  by ${bo.userId}, 1 report`);
  expect(stdout).not.toMatch(STEERING);
  expect(
    (
      await cli(
        "moderate",
        "--remove",
        "c29",
        "--keep",
        "c28",
        "--ban",
        bo.userId,
        "--json",
      )
    ).stdout,
  ).toBe("[]\n");
  expect((await list())[0].id).toBe("c28");
  site.clock.now += 2 * 3_600_000;
  expect(refusals(await bo.do(comment("later")))).toEqual(["banned"]);
});

test("a support message is mailed to the operator, whose answer syncs and pushes", async () => {
  const { site, ann, pushes, cli } = await community();
  await ann.do({
    kind: "supportMessage",
    payload: { id: "m1", text: HOSTILE },
  });
  const mail = await site.lastMail();
  expect(mail).toContain("> Bcc: x@localhost");
  expect(mail.replaceAll("\r\n", "\n")).not.toMatch(STEERING);
  expect((await cli("support")).stdout).toContain(ann.userId);

  expect(
    (await cli("support", ann.userId, "--reply", "Sorted.")).stdout,
  ).not.toMatch(STEERING);
  expect((await cli("support", "--json")).stdout).toBe("[]\n");
  expect((await ann.sync()).changes.support).toMatchObject([
    { isFromStore: true, text: "Sorted." },
  ]);
  site.clock.now = Math.max(site.clock.now, Date.now());
  await site.runJobs();
  expect(pushes).toMatchObject([{ body: "Sorted.", url: "/customerService" }]);
});
