import { addDays, storeDay } from "../../protocol/store-day.ts";
import { OperatorError } from "../core/errors.ts";

export interface Schedule {
  chapters: number;
  /** Minutes past midnight in the store's time zone. */
  minute: number;
  /** 0 is Sunday. With none, every day. */
  weekday?: number;
}

const COUNTS = "one two three four five six seven eight nine ten".split(" ");
const WEEKDAYS =
  "sunday monday tuesday wednesday thursday friday saturday".split(" ");
const PHRASE =
  /^(\w+)(?: chapters?)? (?:(?:a|per|every) day|daily|(?:a week on|every) (\w+day)s?) at (\d{1,2})(?::([0-5]\d))? ?([ap]m)?$/;
const MINUTE_MS = 60_000;

export function parseSchedule(phrase: string): Schedule {
  const [, count = "", day, hours, minutes = "0", half] =
    PHRASE.exec(phrase.trim().toLowerCase().replace(/\s+/g, " ")) ?? [];
  const chapters = /^\d{1,3}$/.test(count)
    ? Number(count)
    : COUNTS.indexOf(count) + 1;
  const weekday = day ? WEEKDAYS.indexOf(day) : undefined;
  const clock = Number(hours);
  if (chapters < 1 || weekday === -1 || clock > (half ? 12 : 23))
    throw new OperatorError(
      "invalid",
      `A schedule reads like "two a day at 18:00" or "1 every friday at 9am", not "${phrase}".`,
    );
  const hour = half ? (clock % 12) + (half === "pm" ? 12 : 0) : clock;
  return { chapters, minute: hour * 60 + Number(minutes), weekday };
}

export function describeSchedule({
  chapters,
  minute,
  weekday,
}: Schedule): string {
  const clock = new Date(minute * MINUTE_MS).toISOString().slice(11, 16);
  const days = weekday === undefined ? "a day" : `every ${WEEKDAYS[weekday]}`;
  return `${chapters} ${days} at ${clock}`;
}

/** What the clocks of a zone show at a moment, as "2027-01-12 18:00". */
export function wallClock(time: number, timeZone: string): string {
  return new Date(time).toLocaleString("sv", { timeZone }).slice(0, 16);
}

/** The moment at which a zone's clocks show this time. One that they skip falls an hour later. */
export function momentOf(
  day: string,
  minute: number,
  timeZone: string,
): number {
  const wanted = Date.parse(day) + minute * MINUTE_MS;
  const shown = (time: number) =>
    Date.parse(`${wallClock(time, timeZone).replace(" ", "T")}Z`);
  const first = wanted - (shown(wanted) - wanted);
  const second = wanted - (shown(first) - first);
  return shown(second) === wanted ? second : Math.max(first, second);
}

export function nextRelease(
  { minute, weekday }: Schedule,
  after: number,
  timeZone: string,
): number {
  for (let day = storeDay(after, timeZone); ; day = addDays(day, 1)) {
    const time = momentOf(day, minute, timeZone);
    const isDay =
      weekday === undefined || new Date(day).getUTCDay() === weekday;
    if (isDay && time > after) return time;
  }
}
