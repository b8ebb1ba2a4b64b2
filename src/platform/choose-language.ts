import { writePreference } from "../data/preferences.ts";
import { activateLanguage } from "../ui/language.ts";

export async function chooseLanguage(language: string): Promise<void> {
  await activateLanguage(language);
  writePreference("language", language);
}
