import { passTime } from '../../src/rules/pass-time.ts';
import { destination, presentCharacters } from '../../src/rules/time.ts';
import { actionCommand } from '../../src/table/index.ts';
import { Refusal } from '../../src/text/refusal.ts';
import { byNobody } from '../lib/aims.ts';
import { deathWarnings, spansUntil } from '../lib/dying.ts';
import { choice, dice, flag, text } from '../lib/options.ts';
import { duration } from '../lib/phrases.ts';
import { isNumbered, moment } from '../lib/state-lines.ts';
import { spans } from '../lib/suggestions.ts';
import { roundCard, timeCard } from './cards.ts';
import { askFirst } from './questions.ts';

export const time = actionCommand({
  name: 'time',
  description: 'Move the scene on, with everyone’s upkeep and recovery',
  examples: ['/time', '/time for:10m powers:end', '/time for:8h rest:true'],
  gmOnly: true,
  options: {
    for: text('How long, such as 3 rounds or 1h, or catch-up for the furthest character (default: a round)'),
    rest: flag('Everyone ends their powers and recovers'),
    sync: flag('Set every clock to the scene’s, and charge nothing'),
    powers: choice('What becomes of active powers', ['keep', 'end']),
    dice,
  },
  suggest: { for: spans('for', '1 round', 'catch-up', '1m', '10m', '1h', '8h', '1d') },
  aim(_, options) {
    if (options.sync && (options.for || options.rest || options.powers))
      throw new Refusal('sync: passes no time. Use it alone, then /time again.');
    if (options.rest && options.powers === 'keep')
      throw new Refusal('A rest ends every power. Leave out rest: or powers:.');
    return byNobody();
  },
  check(caller, { choices }) {
    if (choices.sync || caller.call.confirmed || caller.view.fight) return;
    const { view } = caller;
    const party = presentCharacters(view.characters);
    const clock = destination(view.system.mechanics, view.clock, party, choices);

    askFirst(
      caller,
      clock,
      choices.rest || choices.powers ? [] : party.filter(({ sheet }) => sheet.time < clock),
      deathWarnings(caller, spansUntil(view, clock), choices.rest === true),
    );
  },
  resolve: (scene, { choices }) => passTime(scene, choices),
  tell(view, telling) {
    if (view.fight) return roundCard(view, telling, `Round ${view.fight.round} begins`);
    const { roundSeconds } = view.system.mechanics;
    const [now, span] = [
      moment(view, view.clock),
      duration((view.clock - view.before.clock) / roundSeconds, roundSeconds),
    ];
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
    const numbered =
      isNumbered(view, view.clock) &&
      [...(span === '1 round' && !view.choices.rest ? [] : [passed]), `${now} begins`].join('. ');
    return timeCard(view, telling, numbered || passed);
  },
});
