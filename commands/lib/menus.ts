import { type Button, CHOICES_IN_A_MENU } from '#table';

/** A panel's menus leave room for one row of buttons. */
export const BUTTONS_IN_A_ROW = 5;

/** Puts the choices in menus, headed `Who`, `Who (2)` and so on. Choices that need more than `most` menus are cut. */
export function inMenus(heading: string, choices: readonly Button[], most = 1): Button[] {
  return choices.slice(0, most * CHOICES_IN_A_MENU).map((choice, index) => {
    const page = Math.floor(index / CHOICES_IN_A_MENU) + 1;
    return { ...choice, menu: page > 1 ? `${heading} (${page})` : heading };
  });
}
