import {
  type IncomingHttpHeaders,
  type IncomingMessage,
  request,
} from "node:http";
import { request as secureRequest } from "node:https";
import { buffer } from "node:stream/consumers";

export interface Reply {
  status: number;
  headers: IncomingHttpHeaders;
  /** As it is on the wire, so usually compressed. */
  body: Buffer;
}

/** A store on this machine keeps the phone's Host, so that its links lead back through the proxy. Any other needs its own. */
export async function forward(
  server: string,
  { url: path, method, headers }: IncomingMessage,
  body: Buffer,
): Promise<Reply> {
  const { protocol, host, hostname } = new URL(server);
  if (hostname !== "127.0.0.1") headers = { ...headers, host };
  const send = protocol === "https:" ? secureRequest : request;
  const answer = await new Promise<IncomingMessage>((resolve, reject) => {
    send(server, { path, method, headers, agent: false }, resolve)
      .on("error", reject)
      .end(body);
  });
  return {
    status: answer.statusCode ?? 502,
    headers: answer.headers,
    body: await buffer(answer),
  };
}
