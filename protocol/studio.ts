export const ROLES = ["owner", "editor", "support", "author"] as const;
export type Role = (typeof ROLES)[number];

export const STUDIO_API = "/studio/api";

export const PICTURE_LIMIT_BYTES = 10 * 1024 * 1024;
export const UPLOAD_FILE_LIMIT_BYTES = 4 * 1024 ** 3;
export const UPLOAD_FILES_LIMIT = 5000;

/** What the studio's API answers when it refuses a call. */
export interface StudioRefusal {
  code: string;
  message: string;
  field?: string;
  reason?: string;
  problems?: string[];
}
