/** Something that the operator can put right. The CLI prints its message, with no stack. */
export class OperatorError extends Error {
  /** Its several causes, such as the wrong rows of a sheet. */
  problems?: string[];
}
