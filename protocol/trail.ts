import {
  type HeldPlace,
  isSameSpot,
  type Place,
  type PlaceOrigin,
  placeWins,
  plainPlace,
} from "./place.ts";

export const TRAIL_LENGTH = 10;
/** Past this many runs of read chapters, the earliest are forgotten. */
const READ_RUN_LIMIT = 200;

export interface TrailPlace extends Place {
  /** The device that is reading here behind another's place. Its next write replaces this one. */
  behind?: string;
}

/** The first and the last of some chapter numbers in a row. */
export type Run = [number, number];

export interface BookProgress {
  place?: HeldPlace;
  /** The latest first. */
  trail?: TrailPlace[];
  read?: Run[];
}

export interface PlaceWrite extends Place {
  /** The places that the reader moved away from since the last write, the latest first. */
  left?: Place[];
  /** The numbers of the chapters that were read to their end since then. */
  finished?: number[];
}

/** The latest ten where the reader had read, each once, and not `current`. */
export function trailOf<Kept extends Place>(
  places: Kept[],
  current?: Place,
): Kept[] {
  return places
    .filter((place) => place.state !== "unread" && !isSameSpot(place, current))
    .filter(
      (place, index, all) =>
        all.findIndex((other) => isSameSpot(place, other)) === index,
    )
    .slice(0, TRAIL_LENGTH);
}

export function joinRuns(runs: Run[]): Run[] {
  const joined: Run[] = [];
  for (const [first, last] of [...runs].sort((a, b) => a[0] - b[0])) {
    const previous = joined[joined.length - 1];
    if (previous && first <= previous[1] + 1)
      previous[1] = Math.max(previous[1], last);
    else joined.push([first, last]);
  }
  return joined.slice(-READ_RUN_LIMIT);
}

/** A place with no marks beside it counts all before it as read. */
export function readRuns({ place, read }: BookProgress): Run[] {
  return read ?? (place && place.number > 1 ? [[1, place.number - 1]] : []);
}

/** What a write does to a book's progress: the same on the server and in a device's view of its outbox. */
export function applyPlace(
  before: BookProgress,
  write: PlaceWrite,
  origin: PlaceOrigin,
  version: number,
): Required<BookProgress> {
  const { place: held, trail = [] } = before;
  const { deviceId, seq } = origin;
  const proposed = plainPlace(write);
  const wins = placeWins(proposed, origin, held);
  const place = held && !wins ? held : { ...proposed, deviceId, seq, version };

  const chaptersOn = write.number - (held?.number ?? write.number);
  // A write that names nothing as left may still have jumped.
  const jumped = !write.left && chaptersOn !== 0 && chaptersOn !== 1;
  const lost: TrailPlace[] = [];
  if (held && wins && (held.deviceId !== deviceId || jumped))
    lost.push(plainPlace(held));
  if (!wins && held?.deviceId !== deviceId)
    lost.push({ ...proposed, behind: deviceId });

  const finished =
    write.finished ?? (wins && chaptersOn === 1 ? [write.number - 1] : []);
  return {
    place,
    trail: trailOf<TrailPlace>(
      [
        ...lost,
        ...(write.left ?? []),
        ...trail.filter(({ behind }) => behind !== deviceId),
      ],
      place,
    ),
    read: joinRuns([
      ...readRuns(before),
      ...finished.map((number): Run => [number, number]),
    ]),
  };
}
