/** The package ships no types. */
declare module "web-push" {
  export function generateVAPIDKeys(): {
    publicKey: string;
    privateKey: string;
  };

  export function getVapidHeaders(
    audience: string,
    subject: string,
    publicKey: string,
    privateKey: string,
    contentEncoding: "aes128gcm",
  ): { Authorization: string };

  export function generateRequestDetails(
    subscription: { endpoint: string; keys: { p256dh: string; auth: string } },
    payload: string,
    options: {
      TTL: number;
      headers: Record<string, string>;
    },
  ): {
    endpoint: string;
    headers: Record<string, string | number>;
    body: Buffer;
  };
}
