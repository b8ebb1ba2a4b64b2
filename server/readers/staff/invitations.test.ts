import { expect, test } from "vitest";
import { openSite } from "../../../tests/kit/server/site.ts";
import { OPERATOR } from "../../core/actor.ts";
import { acceptInvitation, inviteStaff, ownerLink } from "./invitations.ts";

test("the printed link ends once the store has an owner by invitation", async () => {
  const { services } = await openSite();
  const accept = (url, email) =>
    acceptInvitation(services, { token: url.split("#")[1], email });
  const printed = await ownerLink(services, "http://localhost");
  const { url } = await inviteStaff(services, OPERATOR, {
    email: "ana@example.com",
    role: "owner",
  });
  await accept(url);
  await expect(accept(printed, "bo@example.com")).rejects.toThrow("has ended");
});
