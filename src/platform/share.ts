import { session } from "./session.ts";

/** An address to pass on: it carries the reader's invite code, and nothing else about them. */
export function shareUrl(path: string): string {
  const url = new URL(path, location.origin);
  const inviteCode = session.get()?.inviteCode;
  if (inviteCode) url.searchParams.set("friendInviteCode", inviteCode);
  return url.href;
}

export async function shareOrCopy(
  title: string,
  url: string,
): Promise<"shared" | "copied" | "failed"> {
  try {
    await navigator.share({ title, url });
    return "shared";
  } catch (error) {
    // The reader closed the share sheet.
    if ((error as Error).name === "AbortError") return "shared";
  }
  try {
    await navigator.clipboard.writeText(url);
    return "copied";
  } catch {
    return "failed";
  }
}
