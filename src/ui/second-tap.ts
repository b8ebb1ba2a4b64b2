/**
 * The second half of a double tap on a control never lands on what the first brought up or
 * uncovered. Imported for its effect by the screens whose controls go away when they are tapped.
 */

let pressed: Element | null | undefined;

addEventListener(
  "click",
  (event) => {
    const control = (event.target as Element).closest?.("a, button");
    if (event.detail === 2 && pressed && control !== pressed) {
      event.preventDefault();
      event.stopImmediatePropagation();
    } else pressed = control;
  },
  true,
);
