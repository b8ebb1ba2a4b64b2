import { writePreference } from "../data/preferences.ts";
import { activateLanguage } from "../ui/language.ts";
import { changeSession } from "./session.ts";

export async function chooseLanguage(language: string): Promise<void> {
  await activateLanguage(language);
  writePreference("language", language);
  await changeSession({ language });
}
