import { useLingui } from "@lingui/react/macro";
import { Link } from "@tanstack/react-router";
import type { ReactNode } from "react";
import { CHOICE } from "../../protocol/choices.ts";
import { session } from "../platform/session.ts";
import { buttonClass } from "../ui/Button.tsx";
import { Switch } from "../ui/Switch.tsx";
import { useSignal } from "../ui/use-signal.ts";
import { useChoice } from "./use-choice.ts";

/** Mail reaches readers whose browser has no push. */
export function DigestSwitch(): ReactNode {
  const { t, i18n } = useLingui();
  const email = useSignal(session)?.userInfo?.email;
  const [language, choose] = useChoice(CHOICE.digest);
  if (!email)
    return (
      <Link
        to="/login"
        className={buttonClass("quiet")}
      >{t`Sign in to get new chapters by email`}</Link>
    );
  return (
    <Switch
      label={t`Email me new chapters`}
      hint={t`One email a day at most, for your library and the authors you follow.`}
      checked={!!language}
      onChange={(isOn) => choose(isOn ? i18n.locale : "")}
    />
  );
}
