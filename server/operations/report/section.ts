import { type RawBuilder, sql } from "kysely";
import type { Services } from "../../core/services.ts";

export interface Scope {
  from: number;
  until: number;
  bookId?: string;
}

export type Figures = Record<string, string | number>;

export interface Section {
  title: string;
  note: string;
  columns: string[];
  rows(services: Services, scope: Scope): Promise<Figures[]>;
}

export async function select<Row = Figures>(
  { db }: Services,
  query: RawBuilder<unknown>,
): Promise<Row[]> {
  return (await query.execute(db)).rows as Row[];
}

export const REAL_PAYMENT = sql`orders.status = 'paid' and orders.mode = 'live'`;
