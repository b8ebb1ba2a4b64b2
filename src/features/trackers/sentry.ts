import {
  close,
  getReplay,
  init,
  makeBrowserOfflineTransport,
  makeFetchTransport,
  replayIntegration,
} from "@sentry/browser";

/** Addresses carry the reader's id, and sometimes a link's secret. */
function withoutQueries<Value>(value: Value): Value {
  return JSON.parse(JSON.stringify(value), (_, item: unknown) =>
    typeof item === "string"
      ? item.replace(/^((?:https?:\/)?\/[^\s?#]*)[?#]\S*$/, "$1")
      : item,
  ) as Value;
}

/** Returns the function that stops it. A replay is sent only around an error, with all text masked. */
export function startSentry(dsn: string): () => void {
  init({
    dsn,
    transport: makeBrowserOfflineTransport(makeFetchTransport),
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
        beforeAddRecordingEvent: withoutQueries,
      }),
    ],
    replaysSessionSampleRate: 0,
    replaysOnErrorSampleRate: 1,
    beforeBreadcrumb: withoutQueries,
    beforeSend: ({ sdkProcessingMetadata, ...event }) => ({
      ...withoutQueries(event),
      sdkProcessingMetadata,
    }),
  });
  return () => {
    void getReplay()?.stop();
    void close();
  };
}
