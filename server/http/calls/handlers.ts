import type { FastifyBaseLogger } from "fastify";
import type {
  CallName,
  CallReply,
  CheckedRequest,
} from "../../../protocol/calls.ts";
import type { Visitor } from "../visitor.ts";
import type { Services } from "../../core/services.ts";

export interface CallContext {
  services: Services;
  visitor: Visitor;
  /** The network that the call came from, for rate limits. A carrier puts thousands of readers behind one. */
  network: string;
  /** This site, as the caller reached it. Never for a link that goes to someone else. */
  origin: string;
  log: FastifyBaseLogger;
}

export type Handlers<Names extends CallName = CallName> = {
  [Name in Names]: (
    context: CallContext,
    request: CheckedRequest<Name>,
  ) => Promise<CallReply<Name>>;
};
