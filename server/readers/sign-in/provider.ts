import type { Services } from "../../core/services.ts";
import type { AppKeys } from "../../core/settings/settings.ts";

/** One redirect to a provider and back. No script of the provider's runs on our pages. */
export interface OAuthRequest {
  services: Services;
  keys: AppKeys;
  redirectUri: string;
  state: string;
}

export interface SignInProvider {
  consentPage(oauth: OAuthRequest): URL;
  /** Who the code belongs to, or undefined when the provider does not vouch for it. */
  identify(
    oauth: OAuthRequest,
    code: string,
  ): Promise<{ subject: string; name?: string } | undefined>;
}
