import type { Named } from '../../src/rules/names.ts';
import { withItem, without } from '../../src/rules/names.ts';
import type { Scene } from '../../src/rules/scene.ts';
import type { Ruleset } from '../../src/rules/state.ts';
import type { Seen, Telling } from '../../src/table/action.ts';
import { lookUp, speltAs } from '../../src/table/input/lookup.ts';
import type { Content } from '../../src/table/reply/content.ts';
import { undoButton } from './buttons.ts';
import { doubtAbout } from './sheets.ts';

/** The card of `/skill` or `/weapon`. Without a `line`, the thing was taken off. */
export function gearCard(
  { own }: Seen<Ruleset & { sheet: Record<'skills' | 'weapons', Named[]> }, unknown>,
  { entry }: Telling,
  what: 'skill' | 'weapon',
  name: string,
  line: string | undefined,
): Content {
  const title = line ? `${own.character.name} has ${name}` : `${own.character.name} no longer has ${name}`;
  return {
    card: {
      title,
      tone: line ? 'success' : 'warning',
      lines: line ? [line, ...doubtAbout(what, name, own.before[`${what}s`])] : ['Undo brings it back.'],
    },
    buttons: [undoButton(entry)],
  };
}

/** What `/weapon` builds on. With a `damage:`, a name that is not whole is a new weapon's. */
export function weaponMeant<Weapon extends Named>(
  own: readonly Weapon[],
  listed: readonly Weapon[],
  { name, damage, remove }: { name: string; damage?: string; remove?: boolean },
): Weapon | undefined {
  if (remove) return lookUp(own, name, { what: 'weapon on the sheet' });
  if (damage !== undefined) return speltAs(own, name) ?? speltAs(listed, name);
  return lookUp(own, name, { what: 'weapon', otherwise: listed, advice: 'For one of your own, add damage:.' });
}

export function withWeapon<Weapon extends Named>(weapons: readonly Weapon[], weapon: Weapon): Weapon[] {
  return withItem(weapons, weapon, 'weapons', '/weapon remove:true');
}

/** Puts the weapon on the actor's sheet, or takes it off. */
export function writeWeapon<R extends Ruleset & { sheet: { weapons: Named[] } }>(
  scene: Scene<R>,
  weapon: R['sheet']['weapons'][number],
  remove: boolean | undefined,
): void {
  const { actor: who } = scene;
  const { weapons } = who.sheet;
  scene.put({
    ...who,
    sheet: { ...who.sheet, weapons: remove ? without(weapons, weapon.name) : withWeapon(weapons, weapon) },
  });
}
