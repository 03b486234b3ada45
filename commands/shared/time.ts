import type { Mechanics } from '../../src/rules/mechanics.ts';
import { Refusal } from '../../src/rules/refusal.ts';
import { nextRound } from '../../src/rules/rounds.ts';
import type { Scene } from '../../src/rules/scene.ts';
import type { Character, Ruleset } from '../../src/rules/state.ts';
import { requireWithinRound } from '../../src/rules/turns.ts';
import { actionCommand } from '../../src/table/input/command.ts';
import { sameWord } from '../../src/table/input/options.ts';
import { LONGEST_SPAN } from '../../src/table/input/span.ts';
import { byNobody } from '../lib/acting.ts';
import { perils } from '../lib/dying.ts';
import { choice, dice, flag, text } from '../lib/options.ts';
import { duration } from '../lib/phrases.ts';
import { roundsIn } from '../lib/spans.ts';
import { moment } from '../lib/standing.ts';
import { spans } from '../lib/suggestions.ts';
import { roundCard, timeCard } from './time-card.ts';
import { askFirst } from './time-questions.ts';

interface Passage {
  for?: string;
  rest?: boolean;
  powers?: 'keep' | 'end';
}

function present(characters: readonly Character[]): Character[] {
  return characters.filter(({ away }) => !away);
}

/** Where the scene clock will stand. A rest counts from the furthest character, so that nobody's night is short. */
function destination(
  { roundSeconds, usualRest, drop }: Mechanics<Ruleset>,
  clock: number,
  party: readonly Character[],
  { for: span, rest }: Passage,
): number {
  const furthest = Math.max(clock, ...party.map(({ sheet }) => sheet.time));
  const catchingUp = span !== undefined && sameWord(span, 'catch-up');
  if ((catchingUp || rest) && furthest - clock > LONGEST_SPAN)
    throw new Refusal('Someone is more than 366 days ahead, the longest span. Use /time for:366d first, or sync:true.');
  if (catchingUp && furthest === clock)
    throw new Refusal('Nobody is ahead of the scene, so there is nothing to catch up. /time ends the round.');
  if (catchingUp) return furthest;
  const usual = rest ? Math.max(1, ...party.map(({ sheet }) => usualRest(drop(sheet).sheet))) : 1;
  return (rest ? furthest : clock) + (roundsIn(span, roundSeconds) ?? usual) * roundSeconds;
}

/** Brings everyone who is behind this time up to it. */
export function moveScene<R extends Ruleset>(scene: Scene<R>, clock: number, passage: Passage = {}): void {
  const { mechanics } = scene;
  const party = scene.everyone().filter(({ away }) => !away);
  for (const character of party) {
    // The card names those who are ahead, so they are noted as concerned.
    if (character.sheet.time > clock) scene.find(character.id);
    if (character.sheet.time >= clock && !passage.rest) continue;
    const start = passage.powers === 'end' ? mechanics.drop(character.sheet) : { sheet: character.sheet, events: [] };
    const rounds = (clock - character.sheet.time) / mechanics.roundSeconds;
    const { sheet, events } = mechanics[passage.rest ? 'recover' : 'advance'](
      start.sheet,
      rounds,
      scene.dice(character),
      scene.read('settings'),
    );
    scene.apply(character, { sheet, events: [...start.events, ...events] });
  }
  scene.write({ clock });
}

function pass(scene: Scene, passage: Passage & { sync?: boolean }): void {
  if (!scene.read('fight')) {
    if (passage.sync) sync(scene);
    else
      moveScene(scene, destination(scene.mechanics, scene.read('clock'), present(scene.everyone()), passage), passage);
    return;
  }
  const { for: span, rest, powers } = passage;
  const long = rest || passage.sync || (span && sameWord(span, 'catch-up'));
  requireWithinRound(scene, long ? Infinity : roundsIn(span, scene.mechanics.roundSeconds));
  if (powers === 'end') for (const who of present(scene.everyone())) scene.apply(who, scene.mechanics.drop(who.sheet));
  nextRound(scene);
}

function sync(scene: Scene): void {
  const time = scene.read('clock');
  const astray = present(scene.everyone()).filter(({ sheet }) => sheet.time !== time);
  if (astray.length === 0) throw new Refusal('Every clock already agrees with the scene. /time ends the round.');
  for (const character of astray) scene.put({ ...character, actedAt: undefined, sheet: { ...character.sheet, time } });
}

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
    const party = present(view.characters);
    const clock = destination(view.system.mechanics, view.clock, party, choices);
    const spans = party.map((who): [Character, number] => [
      who,
      (clock - who.sheet.time) / view.system.mechanics.roundSeconds,
    ]);
    askFirst(
      caller,
      clock,
      choices.rest || choices.powers ? [] : party.filter(({ sheet }) => sheet.time < clock),
      perils(caller, spans, choices.rest === true),
    );
  },
  resolve: (scene, { choices }) => pass(scene, choices),
  tell(view, telling) {
    if (view.fight) return roundCard(view, telling, `Round ${view.fight.round} begins`);
    const { roundSeconds } = view.system.mechanics;
    const [now, span] = [
      moment(view, view.clock),
      duration((view.clock - view.before.clock) / roundSeconds, roundSeconds),
    ];
    if (view.choices.sync) return timeCard(view, telling, 'Every clock is set to the scene’s, at no charge');
    const furthest = Math.max(view.before.clock, ...present(view.before.characters).map(({ sheet }) => sheet.time));
    const rested = duration((view.clock - furthest) / roundSeconds, roundSeconds);
    const behind = furthest - view.before.clock >= 60 ? ', once all have caught up' : '';
    const passed = view.choices.rest
      ? `Everyone rests for ${behind ? rested : span}${behind}`
      : `The scene moves on ${span}`;
    const numbered =
      now.startsWith('Round') &&
      [...(span === '1 round' && !view.choices.rest ? [] : [passed]), `${now} begins`].join('. ');
    return timeCard(view, telling, numbered || passed);
  },
});
