import { preference } from "../data/preferences.ts";

/** Shared, since a second signal for the key would not hear a change made in this tab. */
export const hidesTalk = preference("hidesTalk");
