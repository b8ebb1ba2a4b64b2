import { i18n, type Messages } from "@lingui/core";

export const LANGUAGES = {
  en: "English",
  ru: "Русский",
  zh: "中文",
  pt: "Português",
};

const KEY = "studio-language";

/** With no choice, the last one or the browser's. */
export async function chooseLanguage(choice?: string): Promise<void> {
  if (choice) localStorage.setItem(KEY, choice);
  const wanted = localStorage.getItem(KEY) ?? navigator.language;
  const locale =
    Object.keys(LANGUAGES).find((key) => wanted.startsWith(key)) ?? "en";
  const { messages } = (await import(`../locales/${locale}.po`)) as {
    messages: Messages;
  };
  i18n.loadAndActivate({ locale, messages });
  document.documentElement.lang = locale;
}
