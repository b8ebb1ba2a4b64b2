import { useLingui } from "@lingui/react/macro";
import type { ReactNode } from "react";
import { call } from "../api/call.ts";
import { act, useCall } from "../api/hooks.ts";
import { chooseLanguage, LANGUAGES } from "../app/language.ts";
import { rememberMe, useMe } from "../app/me.ts";
import { Field } from "../ui/Form.tsx";
import { formatTime } from "../ui/format.ts";
import { Page } from "../ui/Page.tsx";
import { attempt } from "../ui/Toasts.tsx";
import { addPasskey, canUsePasskeys } from "./passkeys.ts";
import { roleName } from "./words.ts";

async function leave(how: "signOut" | "signOutEverywhere"): Promise<void> {
  await call(how, {});
  rememberMe(undefined);
  location.assign("/studio");
}

export default function Account(): ReactNode {
  const { t, i18n } = useLingui();
  const { email, role } = useMe();
  const passkeys = useCall("passkeys", {}).data;
  return (
    <Page title={t`Your account`}>
      <div className="stack narrow">
        <p className="soft">
          {email} · {roleName(role)}
        </p>
        <Field
          label={t`Language`}
          options={Object.entries(LANGUAGES)}
          value={i18n.locale}
          onValue={(key) => attempt(chooseLanguage(key))}
        />
        <section className="card tight">
          <h2>{t`Passkeys`}</h2>
          <ul className="list">
            {passkeys?.map(({ id, time }) => (
              <li key={id}>
                <span className="grow">{formatTime(time)}</span>
                <button
                  onClick={() => attempt(act("removePasskey", { id }))}
                >{t`Remove`}</button>
              </li>
            ))}
          </ul>
          {canUsePasskeys ? (
            <div>
              <button
                onClick={() => attempt(addPasskey(), t`Saved`)}
              >{t`Add a passkey`}</button>
            </div>
          ) : (
            <p className="soft">{t`A passkey needs a host name, and https or localhost.`}</p>
          )}
        </section>
        <div className="row wrap">
          <button
            onClick={() => attempt(leave("signOut"))}
          >{t`Sign out`}</button>
          <button
            className="quiet"
            onClick={() => attempt(leave("signOutEverywhere"))}
          >{t`Sign out everywhere`}</button>
        </div>
      </div>
    </Page>
  );
}
