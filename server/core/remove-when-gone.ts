import { spawn } from "node:child_process";

const WATCHER = `process.stdin.resume().on("end", () => fs.rmSync(process.argv[1], { recursive: true, force: true }))`;

/**
 * Removes a file or folder if this process ends before the returned function is called. No handler
 * runs on SIGKILL, so a second process does it, when its pipe from this one closes.
 */
export function removeWhenGone(path: string): () => void {
  const watcher = spawn(process.execPath, ["-e", WATCHER, "--", path], {
    detached: true,
    stdio: ["pipe", "ignore", "ignore"],
  });
  return () => void watcher.kill();
}
