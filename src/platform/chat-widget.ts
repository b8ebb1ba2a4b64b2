import { preference } from "../data/preferences.ts";

/** Whether the support button floats on screen. The window event `toggleCustomerService` flips it. */
export const chatWidget = preference("chatWidget");

export function toggleChatWidget(): void {
  chatWidget.set(!chatWidget.get());
}
