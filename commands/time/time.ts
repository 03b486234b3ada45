import { byNobody } from '#commands/lib/aims';
import { COMMANDS } from '#commands/lib/declarations';
import { deathWarnings, spansUntil } from '#commands/lib/dying';
import { choice, dice, flag, inRole, NAMES_LIMIT, text } from '#commands/lib/options';
import { duration } from '#commands/lib/phrases';
import { timeSpent } from '#commands/lib/state-lines';
import { playableGroups, spans } from '#commands/lib/suggestions';
import { groupedNames } from '#commands/lib/turn-cards';
import { passTime } from '#rules/pass-time';
import type { Character } from '#rules/state';
import { destination, destinations, type Passage, presentCharacters } from '#rules/time';
import { actionCommand, actors, type Caller, groupAim, suggesting } from '#table';
import { Refusal } from '#text/refusal';
import { roundCard, timeCard } from './cards.ts';
import { askFirst, closingChances } from './questions.ts';

function askForSome(caller: Caller, passage: Passage): void {
  const { mechanics } = caller.view.system;
  const chosen = actors(caller);
  const spans = destinations(mechanics, caller.view.clock, chosen, passage).map(([who, time]): [Character, number] => [
    who,
    (time - who.sheet.time) / mechanics.roundSeconds,
  ]);
  const warnings = deathWarnings(
    { ...caller, view: { ...caller.view, fight: undefined } },
    spans,
    passage.rest === true,
  );
  askFirst(
    caller,
    mechanics.roundSeconds * Math.max(...spans.map(([, rounds]) => rounds)),
    passage.rest || passage.powers ? [] : chosen,
    warnings,
  );
}

export const time = actionCommand({
  ...COMMANDS.time,
  description: 'Move the scene on, with everyone’s upkeep and recovery',
  examples: ['/time', '/time for:10m powers:end', '/time for:8h rest:true'],
  gmOnly: true,
  options: {
    for: text('How long, such as 3 rounds or 1h, or catch-up for the furthest character (default: a round)'),
    rest: flag('Everyone ends their powers and recovers'),
    sync: flag('Set every clock to the scene’s, and charge nothing'),
    powers: choice('What becomes of active powers', ['keep', 'end']),
    character: suggesting(
      inRole('actor', text('Only these characters, and not the scene', NAMES_LIMIT)),
      playableGroups,
    ),
    dice,
  },
  suggest: { for: spans('1 round', 'catch-up', '1m', '10m', '1h', '8h', '1d') },
  aim(caller, options) {
    if (options.sync && (options.for || options.rest || options.powers))
      throw new Refusal('sync: passes no time. Use it alone, then /time again.');
    if (options.rest && options.powers === 'keep')
      throw new Refusal('A rest ends every power. Leave out rest: or powers:.');
    return options.character === undefined ? byNobody() : groupAim(caller);
  },
  check(caller, { choices }) {
    if (choices.sync || caller.call.confirmed) return;
    if (choices.character !== undefined) return askForSome(caller, choices);
    if (caller.view.fight) return;
    const { view } = caller;
    const party = presentCharacters(view.characters);
    const clock = destination(view.system.mechanics, view.clock, party, choices);

    const warnings = [
      ...deathWarnings(caller, spansUntil(view, clock), choices.rest === true),
      ...closingChances(caller, clock),
    ];
    askFirst(
      caller,
      clock - view.clock,
      choices.rest || choices.powers ? [] : party.filter(({ sheet }) => sheet.time < clock),
      warnings,
    );
  },
  resolve: (scene, { choices: { for: span, rest, sync, powers } }) =>
    passTime(scene, { for: span, rest, sync, powers }),
  tell(view, telling) {
    if (view.choices.character !== undefined) {
      const verb = view.choices.rest ? 'of rest' : 'passes';
      const names = groupedNames(view.actors.filter(({ sheet }) => sheet));
      return roundCard(
        view,
        telling,
        view.choices.sync ? `The scene’s time is set for ${names}` : `${timeSpent(view)} ${verb} for ${names}`,
      );
    }
    if (view.fight) return roundCard(view, telling, `Round ${view.fight.round} begins`);
    const { roundSeconds } = view.system.mechanics;
    const span = duration((view.clock - view.before.clock) / roundSeconds, roundSeconds);
    if (view.choices.sync) return timeCard(view, telling, 'Every clock is set to the scene’s, at no charge');
    const furthest = Math.max(
      view.before.clock,
      ...presentCharacters(view.before.characters).map(({ sheet }) => sheet.time),
    );
    const rested = duration((view.clock - furthest) / roundSeconds, roundSeconds);
    const behind = furthest - view.before.clock >= 60 ? ', once all have caught up' : '';
    const passed = view.choices.rest
      ? `Everyone rests for ${behind ? rested : span}${behind}`
      : `The scene moves on ${span}`;
    return timeCard(view, telling, passed);
  },
});
