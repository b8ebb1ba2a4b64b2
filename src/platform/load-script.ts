const loading = new Map<string, Promise<unknown>>();

/** Adds another company's script once. A failed load may be tried again. */
export function loadScript(src: string): Promise<unknown> {
  const started =
    loading.get(src) ??
    new Promise((resolve, reject) => {
      const onerror = () => {
        loading.delete(src);
        reject(new Error(`${src} did not load`));
      };
      document.head.append(
        Object.assign(document.createElement("script"), {
          src,
          nonce: document.querySelector("script")?.nonce,
          onload: resolve,
          onerror,
        }),
      );
    });
  loading.set(src, started);
  return started;
}
