import { differs } from '#rules/differs';
import { merged } from '#rules/powers';
import type { Ruleset } from '#rules/state';
import {
  type ActionCommand,
  actor,
  type Button,
  type Content,
  callTo,
  optionsIn,
  Question,
  type Seen,
  type View,
} from '#table';
import { speltAs, withWords } from '#text/lookup';
import { type Named, named } from '#text/names';
import { Refusal } from '#text/refusal';
import { buttonsForCharacter } from './buttons.ts';
import { COMMANDS } from './declarations.ts';
import { activateButtons, doubtAbout, powerWording } from './sheets.ts';

const POWERS_OFFERED = 25;

export function catalogueOf<R extends Ruleset>({ view }: { view: View<R> }): R['power'][] {
  return merged(view.catalogue, view.system.mechanics.catalogue);
}

/** The power that `/power` builds on. Part of a name is enough where nothing is given to make a new one from. */
export function powerMeant<Power extends Named>(
  known: readonly Power[],
  typed: string,
  isNew: boolean,
): Power | undefined {
  const [first, ...others] = isNew ? [] : withWords(known, typed);
  return speltAs(known, typed) ?? (others.every(({ name }) => name === first?.name) ? first : undefined);
}

/** For a sheet that has gained or changed a power. */
export function powerCard<R extends Ruleset>(
  view: Seen<R, unknown>,
  title: string,
  name: string | undefined,
  lead: string[] = [],
): Content {
  const [who, { system }] = [view.own.character, view];
  const power = named(system.mechanics.known(who.sheet), name ?? '');
  const lines = [...lead, ...(power ? [powerWording(view).describe(power, view, who.sheet)] : [])];
  return {
    card: { title, tone: 'success', lines },
    buttons: buttonsForCharacter(who, activateButtons(view, who, power ? [power] : [])),
  };
}

export function writtenCard<R extends Ruleset>(view: Seen<R, { name: string }>): Content {
  const { character: who, before } = view.own;
  const { known } = view.system.mechanics;
  const changed = known(who.sheet).find((power) => differs(power, named(known(before), power.name)));
  const { name } =
    speltAs(known(who.sheet), view.choices.name) ??
    changed ??
    powerMeant(known(who.sheet), view.choices.name, false) ??
    view.choices;
  return powerCard(
    view,
    named(known(before), name) ? `${who.name}’s ${name} is updated` : `${who.name} has ${name}`,
    name,
    doubtAbout('power', name, known(before)),
  );
}

/** `/activate`, which answers a call that names no power with the character's own. */
export function offeringPowers<R extends Ruleset, Choices>(
  command: ActionCommand<R, Choices>,
): ActionCommand<R, Choices> {
  return {
    ...command,
    run(context) {
      const { call, view } = context;
      const typed = optionsIn(COMMANDS.activate, call);
      if (typed.power !== undefined) return command.run(context);
      const who = actor(context);
      const powers = view.system.mechanics.known(who.sheet);
      if (powers.length === 0) throw new Refusal(`${who.name} has no powers. /act has all that they can do.`);
      const buttons = powers.slice(0, POWERS_OFFERED).map((power): Button => {
        const needsTarget =
          typed.target === undefined && powerWording(view).needsTarget(power) && view.known.length > 1;
        const chosen = needsTarget
          ? callTo(COMMANDS.act, { power: power.name })
          : callTo(COMMANDS.activate, { ...typed, power: power.name });
        return { label: power.name, call: { ...chosen, characterId: who.id } };
      });
      throw new Question(`Which of ${who.name}’s powers? Pick one, or add power:.`, buttons);
    },
  };
}
