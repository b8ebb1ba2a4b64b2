import type { Actor } from "../../core/actor.ts";
import { toCsv } from "../../core/csv.ts";
import type { Services } from "../../core/services.ts";
import { makeReport } from "./make-report.ts";
import { salesByDay } from "./sales-by-day.ts";
import type { Section } from "./section.ts";
import { SECTIONS } from "./sections.ts";

const ROWS_SHOWN = 2000;

export interface Period {
  from: string;
  to: string;
  book?: string;
}

/** Every section, with its words and its CSV. */
export async function studioReport(
  services: Services,
  { actor, ...period }: Period & { actor: Actor },
) {
  const report = await makeReport(services, actor, period);
  return {
    daily: await salesByDay(services, period),
    sections: report.map(([name, rows]) => {
      const { title, note, columns, amounts }: Section = SECTIONS[name];
      const cells = rows.map((row) => columns.map((key) => row[key] ?? ""));
      return {
        ...{ name, title, note, columns, amounts },
        rows: rows.slice(0, ROWS_SHOWN),
        csv: toCsv([columns, ...cells]),
      };
    }),
  };
}
