import { expect, test } from "vitest";
import { readyDevice } from "../../../tests/kit/server/device.ts";
import { openSite } from "../../../tests/kit/server/site.ts";
import { readSession } from "../accounts/session.ts";
import { refreshTasks } from "./tasks.ts";

test("offers follow a bonus that the operator changed after the device registered", async () => {
  const site = await openSite();
  const device = await readyDevice(site);
  Object.assign(site.services.settings.rewards.taskBonus, {
    signIn: 7,
    notifications: 8,
  });
  await refreshTasks(device);
  expect(await readSession(device)).toMatchObject({
    loginGold: 7,
    noticeGold: 8,
  });
});
