import {
  close,
  getReplay,
  init,
  makeBrowserOfflineTransport,
  makeFetchTransport,
  replayIntegration,
} from "@sentry/browser";

type Transport = ReturnType<typeof makeFetchTransport>;
type Envelope = Parameters<Transport["send"]>[0];
type Item = [header: { length?: number }, payload: unknown];

const QUERY_VALUE = /[?&][\w%.+-]+=[^\s"'\\&)]*/g;

/** Addresses carry the reader's id and invite code, and sometimes a link's secret. */
function withoutQueries([header, payload]: Item): Item {
  const text =
    payload instanceof Uint8Array
      ? new TextDecoder().decode(payload)
      : typeof payload === "string"
        ? payload
        : JSON.stringify(payload);
  const bytes = new TextEncoder().encode(text.replace(QUERY_VALUE, ""));
  return [{ ...header, length: bytes.length }, bytes];
}

/** No hook of Sentry's sees a replay's pages and links, so all is cleaned as it leaves. */
const makeCleanTransport: typeof makeFetchTransport = (options) => {
  const transport = makeFetchTransport(options);
  return {
    ...transport,
    send: ([header, items]) =>
      transport.send([
        header,
        (items as Item[]).map(withoutQueries),
      ] as Envelope),
  };
};

/** Returns the function that stops it. A replay is sent only around an error, with all text masked. */
export function startSentry(dsn: string): () => void {
  init({
    dsn,
    transport: makeBrowserOfflineTransport(makeCleanTransport),
    transportOptions: { flushAtStartup: true } as object,
    dataCollection: {
      userInfo: false,
      cookies: false,
      httpHeaders: { request: false, response: false },
      httpBodies: [],
      urlQueryParams: false,
      stackFrameVariables: false,
    },
    // Compression needs a worker made from a blob, which the Content-Security-Policy refuses.
    integrations: [
      replayIntegration({
        useCompression: false,
        maskAttributes: ["title", "placeholder", "aria-label", "href"],
      }),
    ],
    replaysSessionSampleRate: 0,
    replaysOnErrorSampleRate: 1,
  });
  return () => {
    void getReplay()?.stop();
    void close();
  };
}
