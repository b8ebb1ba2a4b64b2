import { OperatorError } from "../errors.ts";

export const PRODUCT_NAME = "Dogear";
const NAME_LIMIT = 30;
const DARKEST_PAPER = "#f1eadd";
/** WCAG's least contrast for text. */
const READABLE = 4.5;

export interface Brand {
  name: string;
  /** The accent on light pages, as #rrggbb. */
  color: string | undefined;
  /** A picture file, from the data folder. */
  icon: string | undefined;
}

export function channelsOf(color: string): number[] {
  return [...Buffer.from(color.slice(1), "hex")];
}

function luminance(color: string): number {
  const [red = 0, green = 0, blue = 0] = channelsOf(color)
    .map((channel) => channel / 255)
    .map((level) =>
      level <= 0.04045 ? level / 12.92 : ((level + 0.055) / 1.055) ** 2.4,
    );
  return 0.2126 * red + 0.7152 * green + 0.0722 * blue;
}

function readColor(color: string): string {
  if (!/^#[\da-f]{6}$/i.test(color))
    throw new OperatorError(
      "bad-settings",
      `DOGEAR_BRAND_COLOR must look like #1f5f8b, not "${color}".`,
    );
  if ((luminance(DARKEST_PAPER) + 0.05) / (luminance(color) + 0.05) < READABLE)
    throw new OperatorError(
      "bad-settings",
      `DOGEAR_BRAND_COLOR is the colour of links, and ${color} is too light to read. Choose a darker shade.`,
    );
  return color;
}

export function readBrand(env: Record<string, string | undefined>): Brand {
  const name = env.DOGEAR_BRAND_NAME?.trim() || PRODUCT_NAME;
  if (name.length > NAME_LIMIT || /[\p{Cc}"\\$]/u.test(name))
    throw new OperatorError(
      "bad-settings",
      `DOGEAR_BRAND_NAME must be at most ${NAME_LIMIT} characters, with no ", \\ or $.`,
    );
  const color = env.DOGEAR_BRAND_COLOR;
  return {
    name,
    color: color ? readColor(color) : undefined,
    icon: env.DOGEAR_BRAND_ICON || undefined,
  };
}
