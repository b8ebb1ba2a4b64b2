/** Answered as `{code: 0, reason}`. `detail` is for a developer, and no screen shows it. */
export class CallFailure extends Error {
  readonly reason: string;
  readonly status: number;

  constructor(reason: string, status = 200, detail = reason) {
    super(detail);
    this.reason = reason;
    this.status = status;
  }
}
