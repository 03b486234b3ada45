import { type Character, isHidden, isNpc, type Ruleset } from '#rules/state';
import { ACT, type Button, button, type Content, type PowerWording, sections, type View, withOptions } from '#table';
import { listNames, type Named, named, Refusal, withWords } from '#text';
import { buttonsForCharacter } from './buttons.ts';
import { COMMANDS, powerCommandOf } from './declarations.ts';
import { stateLines } from './state-lines.ts';

const POWER_BUTTONS = 4;
const MEANT_BUTTONS = 2;
const UNDO_ADVICE = ' If that is wrong, use /undo, and give the whole name.';

/** Makes a button for each power. If the power needs a target and one is available, the button opens `/act`. */
export function activateButtons(view: View, { sheet }: Character, powers: readonly Ruleset['power'][]): Button[] {
  const hasTargets = view.known.filter((one) => !isHidden(one)).length > 1;
  const usable = powers.filter(() => powerWording(view).canActivate(sheet));
  return usable.slice(0, POWER_BUTTONS).map((power) => {
    const label = `Activate (${power.name})`;
    return hasTargets && powerWording(view).needsTarget(power)
      ? button(label, COMMANDS.act, { power: power.name }, { style: 'primary' })
      : button(label, COMMANDS.activate, { power: power.name }, { style: 'primary' });
  });
}

export function pickMenus<R extends Ruleset>({ system, settings }: View<R>, who: Character<R>): Button[] {
  return buttonsForCharacter(who, system.wording.picks?.(who.sheet, settings) ?? []);
}

export function sheetCard(view: View, who: Character, title: string, lead: string[] = []): Content {
  const { id, wording, mechanics } = view.system;
  const known = mechanics.known(who.sheet, view.settings);
  const isPsychic = wording.powers?.isPsychic(who.sheet);
  const powers = known.map((power) => powerWording(view).describe(power, view, who.sheet));
  if (isPsychic && known.length === 0) powers.push(`No powers yet. Add one here, or with /power ${id}.`);
  const add = { ...button('Add a power', powerCommandOf(id), {}, { reuse: 'always' }), form: wording.powers?.form };
  const buttons = buttonsForCharacter(who, [...activateButtons(view, who, known), isPsychic ? add : ACT]);
  const lines = sections(lead, wording.profile(who.sheet, view.settings), powers, stateLines(view, who.sheet));
  return { card: { title, tone: 'info', lines }, buttons: [...buttons, ...pickMenus(view, who)] };
}

/** Warns when a new name is part of an existing name, since the user may have meant the existing name. */
export function doubtAbout(what: string, name: string, old: readonly Named[], advice = UNDO_ADVICE): string[] {
  const alike = namesakes(old, name);
  return alike.length > 0 ? [`This is a new ${what}, and not ${listNames(alike)}.${advice}`] : [];
}

function namesakes<One extends Named>(old: readonly One[], name: string): One[] {
  return named(old, name) ? [] : withWords(old, name);
}

/** For each old character whom `name` may have meant, a button that makes the same call on that character. */
export function meantButtons(name: string, old: readonly (Named & { id: number })[], call: Button['call']): Button[] {
  const meant = namesakes(old, name).slice(0, MEANT_BUTTONS);
  return meant.map((one) => ({
    label: `I meant ${one.name}`,
    call: { ...withOptions<Named>(call, { name: one.name }), characterId: one.id },
    place: 'first',
  }));
}

export function joinsTheGame(who: Character): string {
  return `joins the game${isNpc(who) ? ` as ${who.hidden ? 'a hidden' : 'an'} NPC` : ''}`;
}

export function arrivalCard(view: View, who: Character, lead: string[] = []): Content {
  const reveal = `To reveal them, use /character ${view.system.id} with their name and hidden:false.`;
  return sheetCard(view, who, `${who.name} ${joinsTheGame(who)}`, isHidden(who) ? [...lead, reveal] : lead);
}

export function powerWording<R extends Ruleset>({ system }: View<R>): PowerWording<R> {
  if (!system.wording.powers) throw new Refusal(`${system.title} has no powers. /help shows what it has.`);
  return system.wording.powers;
}
