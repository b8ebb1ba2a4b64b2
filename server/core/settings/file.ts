import { readFile, stat } from "node:fs/promises";
import { resolve } from "node:path";
import { OperatorError } from "../errors.ts";
import { readSettings, type Settings } from "./settings.ts";

/**
 * The settings file is another way to write the DOGEAR_* variables: `vip.topUpPercent` is
 * DOGEAR_VIP_TOP_UP_PERCENT. So one set of checks serves both, and neither can fall behind.
 */

type Env = Record<string, string | undefined>;
type Written = Map<string, { key: string; value: string }>;

const FILE_LIMIT_BYTES = 1024 * 1024;
/** How a variable parts the items of its list. Any other list is JSON. */
const SEPARATORS: Env = { DOGEAR_PROMO_STRINGS: "|", DOGEAR_PUSH_ORIGINS: "," };
/** They are read only when the service that they tune is set up. */
const READ_ON_DEMAND = [
  "DOGEAR_PUSH_ORIGINS",
  "DOGEAR_PUSH_GROUP_SECONDS",
  "DOGEAR_S3_REGION",
];

export function settingsPath(env: Env): string {
  return env.DOGEAR_SETTINGS
    ? resolve(env.DOGEAR_SETTINGS)
    : resolve(env.DOGEAR_DATA || "data", "settings.json");
}

function isGroup(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

function textOf(name: string, value: unknown): string {
  const separator = SEPARATORS[name];
  if (separator && Array.isArray(value)) return value.join(separator);
  if (typeof value === "boolean") return value ? "1" : "0";
  return typeof value === "string"
    ? value
    : value === null
      ? ""
      : JSON.stringify(value);
}

function flatten(
  group: Record<string, unknown>,
  prefix = "",
  written: Written = new Map(),
): Written {
  for (const [field, value] of Object.entries(group)) {
    const key = prefix + field;
    const name = `DOGEAR_${key.replace(/[A-Z]/g, "_$&").replaceAll(".", "_").toUpperCase()}`;
    if (isGroup(value)) flatten(value, `${key}.`, written);
    else written.set(name, { key, value: textOf(name, value) });
  }
  return written;
}

/** Checks the file's content together with the environment, which wins. */
export function settingsWith(
  content: unknown,
  env: Env,
  demo = false,
): Settings {
  const path = settingsPath(env);
  if (!isGroup(content))
    throw new OperatorError(
      "bad-settings",
      `${path} must hold one JSON object.`,
    );
  const written = flatten(content);
  const known = new Set(READ_ON_DEMAND);
  const merged = new Proxy(env, {
    get(_, name: string) {
      known.add(name);
      return env[name] || written.get(name)?.value;
    },
  });
  if (written.has("DOGEAR_DATA"))
    throw new OperatorError(
      "bad-settings",
      `${path}: the data folder is set only by DOGEAR_DATA.`,
    );

  let settings: Settings;
  try {
    settings = readSettings(merged, demo);
  } catch (error) {
    if (!(error instanceof OperatorError)) throw error;
    const inFileTerms = error.message.replace(
      /DOGEAR_\w+/g,
      (name) => (!env[name] && written.get(name)?.key) || name,
    );
    throw inFileTerms === error.message
      ? error
      : new OperatorError("bad-settings", `${path}: ${inFileTerms}`);
  }
  const [, unknown] = [...written].find(([name]) => !known.has(name)) ?? [];
  if (unknown)
    throw new OperatorError(
      "bad-settings",
      `${path}: there is no setting "${unknown.key}".`,
    );
  return settings;
}

async function readContent(env: Env): Promise<unknown> {
  const path = settingsPath(env);
  const found = await stat(path).catch(() => undefined);
  if (!found && !env.DOGEAR_SETTINGS) return {};
  let text = "";
  try {
    if (found && found.size > FILE_LIMIT_BYTES)
      throw new Error("it is larger than 1 MB");
    const bytes = await readFile(path);
    // Windows PowerShell writes UTF-16, with its mark.
    text = new TextDecoder(bytes[0] === 0xff ? "utf-16le" : "utf-8", {
      fatal: true,
    }).decode(bytes);
    return JSON.parse(text);
  } catch (error) {
    const { message } = error as Error;
    const position = /position (\d+)/.exec(message)?.[1];
    const line = position
      ? ` Look at line ${text.slice(0, Number(position)).split("\n").length}.`
      : "";
    // The parser's own message may quote a key from the file.
    throw new OperatorError(
      "bad-settings",
      error instanceof SyntaxError
        ? `${path} is not valid JSON.${line}`
        : `${path} cannot be read: ${message}`,
    );
  }
}

export async function loadSettings(env: Env, demo = false): Promise<Settings> {
  return settingsWith(await readContent(env), env, demo);
}
