/** OWASP's least cost for argon2id, which is the library's default algorithm. */
const COST = { memoryCost: 19_456, timeCost: 2, parallelism: 1 };

export async function hashPassword(password: string): Promise<string> {
  const { hash } = await import("@node-rs/argon2");
  return hash(password.normalize("NFKC"), COST);
}

/** It takes as long with no hash as with one, so its time tells nothing of who has an account. */
export async function isPassword(
  password: string,
  hash: string | null | undefined,
): Promise<boolean> {
  const { verify } = await import("@node-rs/argon2");
  if (hash) return verify(hash, password.normalize("NFKC"));
  await hashPassword(password);
  return false;
}
