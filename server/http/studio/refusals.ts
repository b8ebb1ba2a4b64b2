import type { FastifyError } from "fastify";
import * as v from "valibot";
import type { StudioRefusal } from "../../../protocol/studio.ts";
import { CallFailure, OperatorError } from "../../core/errors.ts";
import { ManuscriptError } from "../../manuscripts/manuscript.ts";

const STATUSES: Record<string, number> = {
  "no-session": 401,
  forbidden: 403,
  "cross-site": 403,
  "not-found": 404,
  conflict: 409,
  "too-large": 413,
  "too-often": 429,
  unavailable: 503,
};

export function checked<Schema extends v.GenericSchema>(
  schema: Schema,
  sent: unknown,
): v.InferOutput<Schema> {
  const parsed = v.safeParse(schema, sent, { abortEarly: true });
  if (parsed.success) return parsed.output;
  const [issue] = parsed.issues;
  const field = v.getDotPath(issue) ?? undefined;
  throw new OperatorError(
    "invalid",
    `${field ?? "The input"} ${issue.message.slice(0, 200)}`,
    { field, reason: issue.type === "non_empty" ? "required" : undefined },
  );
}

function refusalOf(error: unknown): StudioRefusal | undefined {
  const { message, code, statusCode = 500 } = error as FastifyError;
  if (error instanceof OperatorError)
    return { code, message, ...error.particulars };
  if (error instanceof CallFailure) return { code: error.reason, message };
  if (error instanceof ManuscriptError) return { code: "invalid", message };
  if (!String(code).startsWith("FST_") || statusCode >= 500) return undefined;
  return { code: statusCode === 413 ? "too-large" : "invalid", message };
}

/** Undefined for a fault, whose cause is for the log. */
export function answerTo(error: unknown) {
  const body = refusalOf(error);
  return body && { status: STATUSES[body.code] ?? 400, body };
}
