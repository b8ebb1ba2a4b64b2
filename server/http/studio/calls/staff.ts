import type { RegistrationResponseJSON } from "@simplewebauthn/server";
import * as v from "valibot";
import { id, languageTag } from "../../../../protocol/fields.ts";
import { ROLES } from "../../../../protocol/studio.ts";
import { readAuditLog } from "../../../readers/staff/audit-log.ts";
import { inviteStaff } from "../../../readers/staff/invitations.ts";
import {
  changeAccess,
  listStaff,
  revokeStaff,
  signOutStaff,
} from "../../../readers/staff/members.ts";
import {
  addPasskey,
  listPasskeys,
  offerPasskey,
  removePasskey,
} from "../../../readers/staff/passkeys.ts";
import { endStaffSessions } from "../../../readers/staff/sessions.ts";
import { change, custom, EVERYONE, OWNER, read } from "../call.ts";
import { nothing, page, words } from "../fields.ts";

const member = { email: words(300) };
const access = {
  ...member,
  role: v.picklist(ROLES),
  books: v.optional(v.pipe(v.array(id), v.maxLength(1000))),
  author: v.optional(v.pipe(words(300), v.trim())),
};

/** The library that verifies it checks the rest. */
export const credential = <Response>() =>
  v.custom<Response>((value) =>
    v.is(v.object({ id: v.pipe(v.string(), v.regex(/^[\w-]+$/)) }), value),
  );

export const staffCalls = {
  passkeys: read(EVERYONE, nothing, listPasskeys),
  offerPasskey: custom(EVERYONE, nothing, offerPasskey),
  addPasskey: custom(
    EVERYONE,
    v.object({ response: credential<RegistrationResponseJSON>() }),
    (_, staff, input, audited) =>
      audited((services) => addPasskey(services, staff, input)),
  ),
  removePasskey: change(EVERYONE, v.object({ id: words(2000) }), removePasskey),
  signOutEverywhere: change(EVERYONE, nothing, ({ db }, staff) =>
    endStaffSessions(db, staff.id),
  ),
  staff: read(OWNER, nothing, listStaff),
  inviteStaff: change(
    OWNER,
    v.object({ ...access, language: v.optional(languageTag) }),
    inviteStaff,
  ),
  changeAccess: change(OWNER, v.object(access), changeAccess),
  signOutStaff: change(OWNER, v.object(member), signOutStaff),
  revokeStaff: change(OWNER, v.object(member), revokeStaff),
  auditLog: read(OWNER, v.object(page), readAuditLog),
};
