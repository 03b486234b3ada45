import { differs } from '#rules/differs';
import { merged } from '#rules/powers';
import type { Ruleset } from '#rules/state';
import { actor, button, type Content, type GameCommand, optionsIn, Question, type Seen, type View } from '#table';
import { type Named, named, Refusal, speltAs, withWords } from '#text';
import { buttonsForCharacter } from './buttons.ts';
import { COMMANDS } from './declarations.ts';
import { activateButtons, doubtAbout, powerWording } from './sheets.ts';

const POWERS_OFFERED = 25;

export function catalogueOf<R extends Ruleset>({ view }: { view: View<R> }): R['power'][] {
  return merged(view.catalogue, view.system.mechanics.catalogue);
}

/** Finds the power that the user typed. A partial name matches too, unless `isNew` is true. */
export function powerMeant<One extends Named>(known: readonly One[], typed: string, isNew: boolean): One | undefined {
  const [first, ...others] = isNew ? [] : withWords(known, typed);
  return speltAs(known, typed) ?? (others.every(({ name }) => name === first?.name) ? first : undefined);
}

export function powerCard(view: Seen<Ruleset, unknown>, title: string, name = '', lead: string[] = []): Content {
  const who = view.own.character;
  const power = named(view.system.mechanics.known(who.sheet, view.settings), name);
  const lines = [...lead, ...(power ? [powerWording(view).describe(power, view, who.sheet)] : [])];
  const buttons = buttonsForCharacter(who, activateButtons(view, who, power ? [power] : []));
  return { card: { title, tone: 'success', lines }, buttons };
}

export function writtenCard<R extends Ruleset>(view: Seen<R, { name: string }>): Content {
  const { character: who, before } = view.own;
  const known = (sheet: R['sheet']): R['power'][] => view.system.mechanics.known(sheet, view.settings);
  const powers = known(who.sheet);
  const typed = view.choices.name;
  const changed = powers.find((power) => differs(power, named(known(before), power.name)));
  const name = (speltAs(powers, typed) ?? changed ?? powerMeant(powers, typed, false))?.name ?? typed;
  const title = named(known(before), name) ? `${who.name}’s ${name} is updated` : `${who.name} has ${name}`;
  return powerCard(view, title, name, doubtAbout('power', name, known(before)));
}

/** Wraps `/activate`, so that a call without `power:` offers the character's powers as buttons. */
export function offeringPowers<Command extends GameCommand>(command: Command): Command {
  return {
    ...command,
    run(context) {
      const { call, view } = context;
      const typed = optionsIn(COMMANDS.activate, call);
      if (typed.power !== undefined) return command.run(context);
      const who = actor(context);
      const powers = view.system.mechanics.known(who.sheet, view.settings);
      if (powers.length === 0) throw new Refusal(`${who.name} has no powers. /act has all that they can do.`);
      const mayPickTarget = typed.target === undefined && view.known.length > 1;
      const buttons = powers.slice(0, POWERS_OFFERED).map((power) => {
        const opensMenu = mayPickTarget && powerWording(view).needsTarget(power);
        const extras = { call: { characterId: who.id } };
        if (opensMenu) return button(power.name, COMMANDS.act, { power: power.name }, extras);
        return button(power.name, COMMANDS.activate, { ...typed, power: power.name }, extras);
      });
      throw new Question(`Which of ${who.name}’s powers? Pick one, or add power:.`, buttons);
    },
  };
}
