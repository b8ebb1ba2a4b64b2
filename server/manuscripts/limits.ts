const MEGABYTE = 1024 * 1024;

export const MAX_FILE_BYTES = 200 * MEGABYTE;
export const MAX_UNPACKED_BYTES = 500 * MEGABYTE;
/** One text file, loose or in an archive. Parsed, it takes many times its size. */
export const MAX_TEXT_BYTES = 64 * MEGABYTE;
/** The XML of a DOCX, which takes far more memory to read than other text. */
export const MAX_DOCX_TEXT_BYTES = 32 * MEGABYTE;
export const MAX_FOLDER_DEPTH = 4;
export const MAX_ENTRIES = 20_000;
export const MAX_NESTING = 200;
export const MAX_IMAGE_PIXELS = 100_000_000;

export function megabytes(bytes: number): string {
  return `${Math.ceil(bytes / MEGABYTE)} MB`;
}
