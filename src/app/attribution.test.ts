import { expect, test } from "vitest";
import { attributionOf, nextAdParams } from "./attribution.ts";

const SIX_HOURS = 21_600_000;

test("a visit by an ad stands for six hours, unless the ad is for another book", () => {
  const visit = { targetId: "b1", number: 2, isSkip: true };
  const saved = nextAdParams(undefined, visit, 0);
  expect(nextAdParams(saved, visit, SIX_HOURS)).toBe(saved);
  expect(nextAdParams(saved, visit, SIX_HOURS + 1).time).toBe(SIX_HOURS + 1);
  expect(nextAdParams(saved, { ...visit, targetId: "b2" }, 1).targetId).toBe(
    "b2",
  );
});

test("a friend's invite code is kept, and one's own and a second friend's are not", () => {
  const me = { inviteCode: "MINE", friendInviteCode: "" };
  expect(attributionOf({ inviteCode: "THEIRS" }, me).friendInviteCode).toBe(
    "THEIRS",
  );
  expect(attributionOf({ inviteCode: "MINE" }, me)).not.toHaveProperty(
    "friendInviteCode",
  );
  expect(
    attributionOf(
      { friendInviteCode: "B" },
      {
        ...me,
        friendInviteCode: "A",
      },
    ),
  ).not.toHaveProperty("friendInviteCode");
});

test("a user id in an address never becomes the session's", () => {
  const changes = attributionOf({ userId: "u1", utm_source: "x" }, undefined);
  expect(changes.landpageObject).toEqual({ utm_source: "x" });
  expect(changes).not.toHaveProperty("userId");
});
