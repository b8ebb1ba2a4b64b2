import * as v from "valibot";
import { id } from "../../../../protocol/fields.ts";
import { runApart } from "../../../core/jobs/apart.ts";
import { importSpend } from "../../../operations/ads/spend.ts";
import {
  recordPayout,
  setShare,
} from "../../../operations/statements/authors.ts";
import { closeStatement } from "../../../operations/statements/statements.ts";
import { change, custom, OWNER, read } from "../call.ts";
import { date, file, ofBook, words } from "../fields.ts";

const month = words(7);
const period = { from: date, to: date };

export const numberCalls = {
  report: read(
    OWNER,
    v.object({ ...period, book: v.optional(id) }),
    (services, actor, input) =>
      runApart(services, "studioReport", { actor, ...input }),
  ),
  ordersCsv: read(OWNER, v.object(period), (services, actor, input) =>
    runApart(services, "ordersCsv", { actor, ...input }),
  ),
  importSpend: change(
    OWNER,
    v.object({
      sheet: file,
      currency: v.optional(words(10)),
      day: v.optional(date),
    }),
    (services, actor, { sheet, ...rest }) =>
      importSpend(services, actor, { bytes: sheet, ...rest }),
  ),
  royalties: read(
    ["owner", "author"],
    v.object({ month: v.optional(month) }),
    (services, actor, input) =>
      runApart(services, "readRoyalties", { actor, ...input }),
  ),
  closeStatement: custom(
    OWNER,
    v.object({ month }),
    async (outer, actor, { month }, audited) => {
      // Values the ledgers first, which leaves the transaction little to do.
      await runApart(outer, "readRoyalties", { actor, month });
      await audited((services) => closeStatement(services, actor, { month }));
    },
  ),
  setShare: change(OWNER, v.object({ ...ofBook, share: words(10) }), setShare),
  recordPayout: change(
    OWNER,
    v.object({
      id,
      authorId: id,
      amount: words(20),
      currency: words(10),
      note: words(1000),
    }),
    recordPayout,
  ),
};
