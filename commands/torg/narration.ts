import { describeShared } from '#commands/lib/events';
import { firstOf, plural, withSummary, worked } from '#commands/lib/phrases';
import type { Headline } from '#commands/lib/verb-cards';
import { BUY_OFF, HERO_ON_HIT, hurts } from '#rules/torg/character/buy-off';
import { describeHit } from '#rules/torg/damage-table';
import type { Check, EndCause, Harm } from '#rules/torg/events';
import type { SeenEvent, VeiledCheck } from '#rules/torg/secrecy';
import { ROUND_SECONDS } from '#rules/torg/time';
import { sum } from '#rules/working';
import type { About } from '#table';
import { bold, capital, formatSpan } from '#text';
import { CHECK_NAMES, describeCheck, describeStrain } from './arithmetic.ts';
import { listCards } from './deck/wording.ts';

/** When a card has more routine checks than this, it summarises the earlier ones. */
const CHECKS_LISTED = 3;

const ENDINGS: Record<EndCause, string> = {
  dropped: 'is dropped',
  lapsed: 'slips away',
  'let-go': 'is let go by the bot, as its next strain would do harm',
  knockout: 'ends',
  used: 'is over',
};

function describeBuyOff({ reducedTo, boughtWith = [] }: Harm): string {
  if (!reducedTo) return '';
  const cards = boughtWith.filter((kind) => kind === HERO_ON_HIT).length;
  const spent = boughtWith.includes(BUY_OFF) ? ['a Possibility'] : [];
  if (cards > 0) spent.push(cards > 1 ? `${cards} Hero cards` : 'a Hero card');
  const s = spent.length > 1 || cards > 1 ? '' : 's';
  return `; ${spent.join(' and ')} ${hurts(reducedTo) ? `leave${s} ${describeHit(reducedTo)}` : `cancel${s} it all`}`;
}

function describeWorking({ total, against }: NonNullable<Harm['working']>): string {
  return ` ${worked(sum(total), total)} vs ${against[0]?.label} ${worked(sum(against), against)}`;
}

function describeHarm(harm: Harm, from = ''): string {
  const { hit, secondK, kind, stun, working } = harm;
  const name = kind ? `${capital(kind)} ${stun ? 'stun' : 'damage'}` : 'Stun from strain';
  const extra = secondK ? `. A second K adds ${secondK} shock` : '';
  return `${bold(name)}${from}${from && working ? ',' : ''}${working ? describeWorking(working) : ''}: ${describeHit(hit)}${describeBuyOff(harm)}${extra}`;
}

function repeatsTotal(check: Check | VeiledCheck, previous: SeenEvent | undefined): boolean {
  return (
    previous?.type === 'check' &&
    previous.total === check.total &&
    ['use', 'attack', 'interaction'].includes(check.kind) &&
    ['activation', check.kind].includes(previous.kind)
  );
}

function describe(event: SeenEvent, previous: SeenEvent | undefined, about?: About): string {
  switch (event.type) {
    case 'check':
      return describeCheck(event, repeatsTotal(event, previous), about?.(event));
    case 'strain':
      return describeStrain(event);
    case 'damage':
      return describeHarm(event, about?.(event));
    case 'roll':
    case 'effect':
    case 'untrained':
    case 'lapsed':
      return describeShared(event);
    case 'ended':
      return `${event.power} ${ENDINGS[event.cause]}.`;
    case 'concentration':
      return `Concentrates for ${formatSpan(event.rounds * ROUND_SECONDS)} (time value ${event.value}).`;
    case 'concentrating':
      return `The roll comes in ${plural(event.left, 'more turn')}. A hit before then calls for willpower.`;
    case 'shock':
      return `${bold(capital(event.cause))} ${event.points} shock`;
    case 'first-aid':
      return `First aid clears physical shock, K and O${event.stopsBleeding ? ', and stops the bleeding' : ''}.`;
    case 'drew':
      return `Draws ${listCards(event.cards)}${event.approved ? ', for an approved action' : ''}.`;
    case 'played':
      return `Plays ${bold(event.card)}.`;
    case 'surplus':
      return `Has ${plural(event.count, 'card')} too many, and chooses what to discard.`;
    case 'pool-at-risk':
      return 'By the round’s card, the GM may /deck discard one from their pool.';
    case 'inspired':
      return 'Inspiration clears shock, K and O.';
    case 'distracted':
      return bold('Loses concentration.');
    case 'unskilled':
      return 'Without the psionic resistance skill, resistance is always passive.';
    case 'knocked-out':
      return bold('Knocked out.');
    case 'died':
      return bold('Dies.');
    case 'woke':
      return bold('Comes round.');
  }
}

function isRoutine(event: SeenEvent): boolean {
  if (event.type !== 'check') return event.type === 'strain';
  return event.kind === 'healing' || (event.kind === 'keep-ready' && event.success === true);
}

function sumUp(earlier: readonly SeenEvent[]): string[] {
  const strains = earlier.filter((event) => event.type === 'strain');
  const hits = earlier
    .filter((event) => event.type === 'damage')
    .map(({ hit, reducedTo }) => describeHit(reducedTo ?? hit));
  const harm = hits.length > 0 ? `${hits.length} did harm (${firstOf(hits, 4).join('; ')})` : 'no harm';
  const range = `as resistance went from ${strains[0]?.resistance} to ${strains.at(-1)?.resistance}`;
  const lines: string[] = [];
  if (strains.length > 0) lines.push(`${bold('Strain')} ${plural(strains.length, 'earlier check')}, ${range}: ${harm}`);
  for (const kind of ['keep-ready', 'healing'] as const) {
    const made = earlier.filter((event) => event.type === 'check').filter((check) => check.kind === kind);
    const passed = made.filter(({ success }) => success).length;
    if (made.length > 0)
      lines.push(`${bold(CHECK_NAMES[kind])} ${plural(made.length, 'earlier check')}, ${passed} passed`);
  }
  return lines;
}

/** The last roll and the last strain check are never summarised, because buttons act on them. */
export function narrate(events: readonly SeenEvent[], about?: About): string[] {
  const routine = events.filter(isRoutine);
  const last = (type: SeenEvent['type']): SeenEvent | undefined => events.findLast((event) => event.type === type);
  const lastStrain = routine.findLast((event) => event.type === 'strain');
  const superseded = (event: SeenEvent): boolean =>
    event.type === 'damage' ? event.round !== lastStrain?.round : isRoutine(event) && event !== last(event.type);
  const earlier = new Set(routine.length > CHECKS_LISTED ? events.filter(superseded) : []);
  const shown = events
    .filter((event) => !earlier.has(event) && !(event.type === 'knocked-out' && last('died')))
    .map((event, index, all) => describe(event, all[index - 1], about));
  return withSummary(events, earlier, shown, sumUp([...earlier]));
}

export function andKnockout(headline: Headline, events: readonly SeenEvent[]): Headline {
  return events.some(({ type }) => type === 'knocked-out')
    ? { ...headline, title: `Knocked out! ${headline.title}`, tone: 'harm' }
    : headline;
}
