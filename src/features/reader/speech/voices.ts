import {
  preference,
  type Preferences,
  readPreference,
} from "../../../data/preferences.ts";

type SpeechSettings = Preferences["speech"];

export const canSpeak = "speechSynthesis" in window;

export const chosenSpeech = preference("speech");

export function speechSettings(): SpeechSettings {
  return readPreference("speech") ?? { rate: 1, voices: {} };
}

export function changeSpeechSettings(changes: Partial<SpeechSettings>): void {
  chosenSpeech.set({ ...speechSettings(), ...changes });
}

/** Those on the device come first, because they work with no signal. */
export function voicesFor(language: string): SpeechSynthesisVoice[] {
  return speechSynthesis
    .getVoices()
    .filter(({ lang }) => lang.slice(0, 2) === language.slice(0, 2))
    .sort(
      (a, b) =>
        Number(b.localService) - Number(a.localService) ||
        Number(b.default) - Number(a.default),
    );
}

export function voiceFor(language: string): SpeechSynthesisVoice | undefined {
  const voices = voicesFor(language);
  return (
    voices.find(
      ({ voiceURI }) => voiceURI === speechSettings().voices[language],
    ) ?? voices[0]
  );
}
