/** The package ships no types. */
declare module "web-push" {
  export function generateVAPIDKeys(): {
    publicKey: string;
    privateKey: string;
  };

  export function generateRequestDetails(
    subscription: { endpoint: string; keys: { p256dh: string; auth: string } },
    payload: string,
    options: {
      TTL: number;
      vapidDetails: { subject: string; publicKey: string; privateKey: string };
    },
  ): {
    endpoint: string;
    headers: Record<string, string | number>;
    body: Buffer;
  };
}
