/** What went wrong, for a program to act on. The CLI and the studio each add their own advice. */
export type ErrorCode =
  | "invalid"
  | "not-found"
  | "conflict"
  | "bad-settings"
  | "unavailable"
  | "forbidden";

interface Particulars {
  /** The input at fault. The message then begins with its name. */
  field?: string;
  /** Several causes, such as the wrong rows of a sheet. */
  problems?: string[];
  /** Tells apart the refusals of one code that have advice of their own. */
  reason?: string;
  /** What advice needs, such as a book's id. */
  facts?: Record<string, string | number>;
}

/** Something that the operator can put right. Its message names no flag and no command. */
export class OperatorError extends Error {
  readonly code: ErrorCode;
  readonly particulars: Particulars;

  constructor(code: ErrorCode, message: string, particulars: Particulars = {}) {
    super(message);
    this.code = code;
    this.particulars = particulars;
  }
}

/** A reader's call, refused. The app words the `reason`; `detail` is for a developer. */
export class CallFailure extends Error {
  readonly reason: string;
  /** How long until the same call may work. */
  readonly waitMs?: number;

  constructor(reason: string, detail = reason, waitMs?: number) {
    super(detail);
    this.reason = reason;
    this.waitMs = waitMs;
  }
}

/** A job that no later try could finish. */
export class PermanentFailure extends Error {}
