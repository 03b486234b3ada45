import { named } from '../../src/rules/names.ts';
import { activate } from '../../src/rules/torg/activate.ts';
import { checkOf, defendAgainstUse } from '../../src/rules/torg/defend.ts';
import type { Event } from '../../src/rules/torg/events.ts';
import type { Result } from '../../src/rules/torg/run.ts';
import { isUnconscious } from '../../src/rules/torg/sheet.ts';
import { warningFor } from '../../src/rules/torg/warning.ts';
import { gameCommand } from '../../src/table/input/command.ts';
import { characterKey } from '../../src/table/journal/snapshot.ts';
import { Question } from '../../src/table/reply/button.ts';
import { type Character, isNpc } from '../../src/table/state.ts';
import { again, confirmation, type Spend } from '../common/buttons.ts';
import { concealed, conclude, glimpseOf, type Headline } from '../common/deed.ts';
import { rollOptions } from '../common/options.ts';
import { performer } from '../common/performer.ts';
import { plural } from '../common/phrases.ts';
import { VERBS } from '../common/verbs.ts';
import { askingForNumbers, attemptOptions, attemptSuggestions, type Reading, readAttempt } from './attempt.ts';
import { andKnockout } from './narration.ts';
import { settingsIn, type Torg, type TorgTurn, worldOf } from './types.ts';

const DEFEND = { label: 'Defend', kind: 'defend', on: 'use', draws: true, could: 'defend' } as const;

function warnOfStrain(turn: TorgTurn, who: Character<Torg>, { sheet, attempt }: Reading): void {
  const warning = turn.confirmed ? undefined : warningFor(sheet, attempt, settingsIn(turn.settings));
  if (!warning) return;
  const { rating, resistance, points } = warning.strain;
  const fate = warning.danger === 'knockout' ? `knock ${who.name} out` : `wound ${who.name}`;
  const message = `The strain would ${fate}: ${rating} against ${resistance} is ${plural(points, 'point')}. Lower the effect, /recover first, or go ahead.`;
  throw new Question(message, [confirmation('Go ahead', turn, { watch: [characterKey(who.id)] })]);
}

function headline(name: string, { attempt, target, sheet }: Reading, events: readonly Event[]): Headline {
  const checks = events.filter((event) => event.type === 'check');
  const activation = checks.find(({ kind }) => kind === 'activation');
  const use = checks.find(({ kind }) => kind === 'use');
  const deed = `${attempt.power}${target ? ` on ${target.name}` : ''}`;
  if (use) {
    const level = use.veiled ? 'Success' : `${use.level} success`;
    return use.success
      ? { title: `${level}: ${name} uses ${deed}`, tone: 'success' }
      : { title: `No effect: ${name} uses ${deed}`, tone: 'failure' };
  }
  if (activation?.success)
    return { title: `Success: ${name} activates ${deed}${attempt.hold ? ' and holds it' : ''}`, tone: 'success' };
  if (!activation && named(sheet.active, attempt.power)) return { title: `${name} uses ${deed}`, tone: 'success' };
  return { title: `Failure: ${name} cannot activate ${attempt.power}`, tone: 'failure' };
}

/** An NPC is always offered a defence, since its absence would tell of the sheet. */
function defenceFor({ target, attempt }: Reading, { events }: Result): Spend | undefined {
  if (!target || attempt.use?.label !== 'resistance' || !checkOf(events, 'use')?.success) return undefined;
  const able = target.sheet.resistance !== undefined && !isUnconscious(target.sheet);
  return able || isNpc(target) ? { ...DEFEND, character: target } : undefined;
}

export const activateCommand = gameCommand({
  ...VERBS.activate,
  examples: [
    '/activate power:Awareness',
    '/activate power:Levitation concentrate:1m hold:true',
    '/activate power:Cloud Mind target:Guard effect:10',
  ],
  options: { ...attemptOptions, ...rollOptions },
  suggest: attemptSuggestions,
  run: (turn: TorgTurn, options) =>
    askingForNumbers(turn, () => {
      const who = performer(turn, options.character);
      const reading = readAttempt(turn, who, options);
      const { attempt, target } = reading;
      warnOfStrain(turn, who, reading);
      const hidden = concealed(options.secret, who, target);
      const result = activate(reading.sheet, attempt, worldOf(turn, who, hidden));
      const defends =
        target && attempt.use?.label === 'resistance' && turn.dice(target).spentOn(DEFEND.on).includes(DEFEND.kind);
      const { attacker, defender } = defends
        ? defendAgainstUse(result, target.sheet, worldOf(turn, target, hidden))
        : { attacker: result };

      const active = named(attacker.sheet.active, attempt.power) !== undefined;
      const landed = checkOf(attacker.events, 'use')?.success === true;
      const repeatable = !isUnconscious(attacker.sheet) && (!active || attempt.use !== undefined);
      return conclude(turn, options, {
        by: { character: who, ...attacker },
        on: target && { character: target, ...(defender ?? { sheet: target.sheet, events: [] }) },
        headline: (events) => andKnockout(headline(who.name, reading, events), events),
        glimpse: target && glimpseOf(who, target, landed),
        power: active ? attempt.power : undefined,
        again: repeatable ? again(turn, ...(active ? ['concentrate', 'distraction'] : [])) : undefined,
        defence: defender ? undefined : defenceFor(reading, result),
        acts: true,
      });
    }),
});
