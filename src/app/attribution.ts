import type { Session } from "../data/accounts/session-fields.ts";
import type { Query } from "./query.ts";

const AD_PARAMS_LAST_MS = 6 * 60 * 60 * 1000;
const VALUE_LIMIT = 500;

const CAMPAIGN_NAMES = [
  "utm_campaign",
  "utm_term",
  "utm_content",
  "utm_source",
  "utm_medium",
  "pixelId",
  "fbclid",
  "ttclid",
  "fbc",
  "fbp",
  "landpage",
];
const SENDER_NAMES = ["friendInviteCode", "inviteCode"];

export interface AdVisit {
  targetId: string;
  number: number;
  isSkip: boolean;
}

/** What an address says about how the reader came. A `userId` in it is ignored. */
export function attributionOf(
  query: Query,
  before: Pick<Session, "inviteCode" | "friendInviteCode"> | undefined,
): Partial<Session> {
  const pick = (names: string[]) =>
    names.flatMap((name) =>
      query[name] ? [[name, query[name].slice(0, VALUE_LIMIT)] as const] : [],
    );
  const campaign = Object.fromEntries(pick(CAMPAIGN_NAMES));
  const sender = Object.fromEntries(pick(SENDER_NAMES));
  // An address copied from a friend's browser carries their code.
  const friend = [sender.friendInviteCode, sender.inviteCode].find(
    (code) => code && code !== before?.inviteCode,
  );
  return {
    ...(Object.keys(campaign).length > 0 && {
      landpageObject: campaign,
    }),
    ...(friend && !before?.friendInviteCode && { friendInviteCode: friend }),
    ...((query.isDeepLink === "1" || query.targetId) && { isDeepLink: 1 }),
  };
}

/** The saved visit stands for six hours, so that reloading an ad's page is not a new arrival. */
export function nextAdParams(
  saved: Session["adParams"],
  visit: AdVisit,
  now: number,
): Session["adParams"] {
  if (
    saved?.targetId === visit.targetId &&
    now - saved.time <= AD_PARAMS_LAST_MS
  )
    return saved;
  return {
    ...visit,
    id: visit.targetId,
    isAd: true,
    continueJump: true,
    time: now,
  };
}
