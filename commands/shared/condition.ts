import { lapse, MOST_MODIFIER, withEffect } from '../../src/rules/effects.ts';
import { capital, named } from '../../src/rules/names.ts';
import { Refusal } from '../../src/rules/refusal.ts';
import { actors, groupAim } from '../../src/table/characters.ts';
import { actionCommand } from '../../src/table/input/command.ts';
import { lookUp } from '../../src/table/input/lookup.ts';
import { bold } from '../../src/table/reply/markup.ts';
import { undoButton } from '../lib/buttons.ts';
import { characters, flag, newName, text, whole } from '../lib/options.ts';
import { party, sections } from '../lib/phrases.ts';
import { roundsIn } from '../lib/spans.ts';
import { eventsOf, news } from '../lib/standing.ts';
import { forActors, plain, spans } from '../lib/suggestions.ts';

const USUAL = ['prone', 'blind', 'pinned', 'shaken'];

export const condition = actionCommand({
  name: 'condition',
  description: 'Put a named state on a character, or take it off',
  examples: ['/condition name:Shaken for:3 rounds modifier:2'],
  options: {
    name: newName('What to call it').unwrap(),
    character: characters,
    for: text('How long, such as 3 rounds or 1h (default: until it is removed)'),
    modifier: whole(
      'On all of their checks: added to Torg totals, or as Alternity steps',
      -MOST_MODIFIER,
      MOST_MODIFIER,
    ),
    remove: flag('Take it off'),
  },
  suggest: {
    ...forActors,
    for: spans('for', '1 round', '3 rounds', '1m', '10m', '1h'),
    name: (caller) => [
      ...actors(caller).flatMap(({ sheet }) => sheet.effects.filter(({ unseen }) => caller.isGm || !unseen)),
      ...(caller.call.options.remove ? [] : plain(...USUAL)),
    ],
  },
  aim(caller, choices) {
    if (choices.remove && (choices.for !== undefined || choices.modifier !== undefined))
      throw new Refusal('remove: takes only a name. Leave out for: and modifier:, or remove:.');
    return groupAim(caller);
  },
  resolve(scene, { choices, userId }) {
    const { actors: all, mechanics } = scene;
    const isGm = choices.remove && scene.read('gms').includes(userId);
    const removable = all.flatMap(({ sheet }) => sheet.effects.filter(({ unseen }) => isGm || !unseen));
    const distinct = removable.filter((one) => named(removable, one.name) === one);
    const { name } = choices.remove ? lookUp(distinct, choices.name, { what: 'effect to remove' }) : choices;
    const effect = {
      name,
      dueIn: roundsIn(choices.for, mechanics.roundSeconds),
      modifier: choices.modifier || undefined,
    };
    for (const who of all) {
      const result = { sheet: { ...who.sheet }, events: [] };
      if (choices.remove) lapse(result, (one) => removable.includes(one) && one.name === name);
      else result.sheet.effects = withEffect(who.sheet.effects, effect);
      scene.apply(who, result);
    }
  },
  tell(view, { entry }) {
    const { choices, changes, own } = view;
    const names = party((changes.length > 0 ? changes : [own]).map(({ character }) => character.name));
    const blocks = changes.map((change) => [
      ...(changes.length > 1 ? [bold(change.character.name)] : []),
      ...view.system.wording.narrate(change.events),
      ...news(view, change),
    ]);
    return {
      card: {
        title: choices.remove ? `An effect is lifted from ${names}` : `${capital(choices.name)}: ${names}`,
        tone: 'info',
        lines: sections(...blocks),
      },
      events: eventsOf(changes),
      buttons: [undoButton(entry)],
    };
  },
});
