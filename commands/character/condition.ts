import { undoButton } from '#commands/lib/buttons';
import { COMMANDS } from '#commands/lib/declarations';
import { characters, flag, newName, text, whole } from '#commands/lib/options';
import { infoCard, listOfNames } from '#commands/lib/phrases';
import { blockOf, eventsOf } from '#commands/lib/state-lines';
import { plain, spans } from '#commands/lib/suggestions';
import { giveCondition, removeCondition } from '#rules/conditions';
import { MOST_MODIFIER } from '#rules/effects';
import type { Duration } from '#rules/fight/conditions';
import { actionCommand, actors, groupAim, sections } from '#table';
import { bold, capital, parseSpan, Refusal } from '#text';

const WHAT_IT_MODIFIES = 'On all of their checks: added to Torg totals, or as Alternity steps';
const USUAL = ['prone', 'blind', 'pinned', 'shaken'];

const DURATIONS: [RegExp, Duration][] = [
  [/^(un)?(til+ |through )?(the )?(end of )?(the |their |his |her |my |your )?next turn( ends)?$/i, 'next turn'],
  [/^(un)?(til+ )?(the |this )?(end of |rest of )?(the )?(fight|combat|battle)( ends)?$/i, 'end of fight'],
  [/^(until removed|for ?ever|permanent(ly)?)$/i, 'until removed'],
];

function durationIn(typed: string, roundSeconds: number): Duration {
  return DURATIONS.find(([pattern]) => pattern.test(typed.replaceAll('-', ' ')))?.[1] ?? parseSpan(typed, roundSeconds);
}

export const condition = actionCommand({
  ...COMMANDS.condition,
  description: 'Put a named state on a character, or take it off',
  examples: ['/condition name:Shaken for:3 rounds modifier:2'],
  options: {
    name: newName('What to call it').unwrap(),
    character: characters,
    for: text('How long: 3 rounds, 1h, next turn or end of fight (default: until removed)'),
    modifier: whole(WHAT_IT_MODIFIES, -MOST_MODIFIER, MOST_MODIFIER),
    remove: flag('Take it off'),
  },
  suggest: {
    for: spans('next turn', 'end of fight', 'until removed', '1 round', '3 rounds', '1m', '10m', '1h'),
    name: (caller, _, { remove }) => [
      ...actors(caller).flatMap(({ sheet }) => sheet.effects.filter(({ unseen }) => caller.isGm || !unseen)),
      ...(remove ? [] : plain(...USUAL)),
    ],
  },
  aim(caller, choices) {
    if (choices.remove && (choices.for !== undefined || choices.modifier !== undefined))
      throw new Refusal('remove: takes only a name. Leave out for: and modifier:, or remove:.');
    return groupAim(caller);
  },
  resolve(scene, { choices: { name, for: span, modifier, remove }, userId }) {
    if (remove) return removeCondition(scene, name, scene.read('gms').includes(userId));
    const duration = span === undefined ? undefined : durationIn(span, scene.mechanics.roundSeconds);
    giveCondition(scene, { name, modifier, duration });
  },
  tell(view, { entry }) {
    const { choices, changes, own } = view;
    const names = listOfNames((changes.length > 0 ? changes : [own]).map(({ character }) => character));
    const blocks = changes.map((change) => [
      ...(changes.length > 1 ? [bold(change.character.name)] : []),
      ...view.system.wording.narrate(change.events),
      ...blockOf(view, change).state,
    ]);
    const title = choices.remove ? `An effect is lifted from ${names}` : `${capital(choices.name)}: ${names}`;
    return { ...infoCard(title, ...sections(...blocks)), events: eventsOf(changes), buttons: [undoButton(entry)] };
  },
});
