import type { OutsideProvider } from "../../../protocol/sign-in.ts";
import { settingsTogether } from "./values.ts";

export interface AppKeys {
  id: string;
  secret: string;
}

export type SignInSettings = Record<OutsideProvider, AppKeys | undefined>;

export function readSignInSettings(
  env: Record<string, string | undefined>,
): SignInSettings {
  return {
    google: settingsTogether(env, {
      id: "DOGEAR_GOOGLE_CLIENT_ID",
      secret: "DOGEAR_GOOGLE_CLIENT_SECRET",
    }),
    facebook: settingsTogether(env, {
      id: "DOGEAR_FACEBOOK_APP_ID",
      secret: "DOGEAR_FACEBOOK_APP_SECRET",
    }),
  };
}
