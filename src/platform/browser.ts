/** A social app's own browser, which has no push, cannot install, and may lose what it stores. */
export function isSocialWebview(userAgent = navigator.userAgent): boolean {
  // "fb" must begin a word, or any build number with those letters in it would match.
  // Barcelona is Threads, and "; wv)" any app's webview on Android.
  return /instagram|twitter|\bfb|tiktok|musical_ly|bytedance|micromessenger|\bline\/|barcelona|snapchat|; wv\)/i.test(
    userAgent,
  );
}

export function isInstalled(): boolean {
  return (
    matchMedia("(display-mode: standalone)").matches ||
    ("standalone" in navigator && navigator.standalone === true)
  );
}

/** An iPad says that it is a Mac. */
export function isIos(): boolean {
  return (
    /iPhone|iPad|iPod/.test(navigator.userAgent) ||
    (navigator.userAgent.includes("Macintosh") && navigator.maxTouchPoints > 1)
  );
}
