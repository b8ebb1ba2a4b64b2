import "../ui/tokens.css";
import "../ui/base.css";
import "../pager/pager.css";
import "../features/reader/page.css";
import { showFirstText } from "../features/reader/first-text.ts";
import { captureInstallPrompt } from "../platform/install-prompt.ts";

/** The only script that a first page waits for. Everything else loads behind it. */

async function launch(): Promise<void> {
  const [, bookId, target] =
    /^\/reading\/([\w-]+)\/([\w-]+)\/?$/.exec(location.pathname) ?? [];
  if (bookId && target) await showFirstText(bookId, target);
  const { start } = await import("./start.tsx");
  await start();
}

captureInstallPrompt();
void launch();
