import { t } from "@lingui/core/macro";
import type { Role } from "../../protocol/studio.ts";

export function roleName(role: Role): string {
  return {
    owner: t`Owner`,
    editor: t`Editor`,
    support: t`Support`,
    author: t`Author`,
  }[role];
}

export function roleNote(role: Role): string {
  return {
    owner: t`Everything, including money, settings and staff.`,
    editor: t`All books, the home page, pushes and comments.`,
    support: t`Readers, the inbox and comments.`,
    author: t`Only their own books, with their comments and earnings.`,
  }[role];
}
