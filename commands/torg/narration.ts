import { describeShared } from '#commands/lib/events';
import { addend, firstOf, numeral, plural, withSummary, worked, working } from '#commands/lib/phrases';
import type { Headline } from '#commands/lib/verb-cards';
import { cardOf } from '#rules/torg/cards';
import type { Check, CheckKind, EndCause, Harm, InteractionResult, PlainEvent, StrainCheck } from '#rules/torg/events';
import { BUY_OFF, describeHit, HERO_ON_HIT, hurts } from '#rules/torg/hit';
import { checksIn } from '#rules/torg/roll';
import type { SeenEvent, VeiledCheck } from '#rules/torg/secrecy';
import type { BonusRoll } from '#rules/torg/sheet';
import { ROUND_SECONDS } from '#rules/torg/time';
import { sum } from '#rules/working';
import type { About } from '#table';
import { bold, capital, formatSpan } from '#text';

function kindName(kind: CheckKind): string {
  return kind === 'plain' ? 'Check' : capital(kind.replace('-', ' '));
}

const ADDED_BY: Record<string, string> = { possibility: 'Possibility', card: 'card', hero: 'Hero card', up: 'Up' };

export function describeResults(results: readonly InteractionResult[]): string {
  return results.map((result) => (result === 'players-call' ? 'Player’s call' : capital(result))).join(' and ');
}

/** For example, `die 20+7 = 27` or `die 7 + Possibility 4, counted as 10 = 17`. */
function describeRoll({ faces, added, die, cards, played = [] }: BonusRoll): string {
  const bonusCards = played.filter((name) => cardOf(name)?.effect === 'bonus');
  const dieCards = played.filter((name) => !bonusCards.includes(name));
  const extra = added.map(({ kind, faces, value }) => {
    const floor = faces.length === 1 && faces[0] !== value ? `, counted as ${value}` : '';
    return ` + ${(kind === 'hero' && dieCards.shift()) || ADDED_BY[kind]} ${faces.join('+')}${floor}`;
  });
  const sum = faces.length + added.length > 1 ? ` = ${die}` : '';
  const realCards = (cards ?? 0) - bonusCards.length;
  const bonuses = [...bonusCards.map((name) => `${name} +3`), ...(realCards > 0 ? [plural(realCards, '+3 card')] : [])];
  return [`die ${faces.join('+')}${extra.join('')}${sum}`, ...bonuses].join(', ');
}

function verdict({ kind, success, level, total, difficulty, results, isFoiled }: Check): string {
  if (isFoiled) return '✗ Opponent Fails';
  if (results) return `✓ ${describeResults(results)}`;
  if (success) return kind === 'use' || kind === 'plain' ? `✓ ${level}` : '✓';
  if (total !== difficulty) return '✗';
  return kind === 'defence' ? '✗ The attacker wins a tie.' : '✗ A tie fails here (/game settings ties).';
}

function describeTotal({ skill, roll, bonus, total }: Pick<Check, 'skill' | 'roll' | 'bonus' | 'total'>): string {
  if (!roll) return `${worked(total, skill)}, passive,`;
  const floor = roll.bonus === bonus ? '' : ', raised to +1';
  return `${working(skill)} ${addend(bonus)} (${describeRoll(roll)}${floor}) = ${bold(numeral(total))}`;
}

function checkName({ kind, power }: Check | VeiledCheck): string {
  if (kind === 'keep-ready') return `Keep ${power} ready`;
  return power && (kind === 'attack' || kind === 'interaction') ? capital(power) : kindName(kind);
}

function veiledVerdict({ kind, success, results }: VeiledCheck): string {
  if (kind === 'attack') return success ? '✓ hits' : '✗ misses';
  if (!success) return '✗ fails';
  return `✓ ${results ? describeResults(results) : 'succeeds'}`;
}

function describeVeiled(check: VeiledCheck, workedOut: boolean): string {
  const { skill, roll, bonus = 0, total, added = [] } = check;
  if (!skill || total === undefined) return veiledVerdict(check) + (roll ? `, on ${describeRoll(roll)}` : '');
  const own = workedOut ? bold(numeral(total)) : describeTotal({ skill, roll, bonus, total });
  const modifiers = added.map(({ label, value }) => `${addend(value)} ${label}`).join(' ');
  return `${own}${modifiers && ` vs their defence ${modifiers}`} ${veiledVerdict(check)}`;
}

/** `workedOut` means that an earlier line showed the total's arithmetic, so this line omits it. */
function describeCheck(check: Check | VeiledCheck, workedOut: boolean, target = ''): string {
  const name = bold(checkName(check)) + (target && `${target}:`);
  if (check.veiled) return `${name} ${describeVeiled(check, workedOut)}`;
  const { total, against, difficulty } = check;
  const own = workedOut ? bold(numeral(total)) : describeTotal(check);
  if (difficulty === undefined) return `${name} ${own}`;
  const hits = check.hits ? ` ${check.hits} of them hit` : '';
  return `${name} ${own} vs ${against[0]?.label} ${worked(difficulty, against)} ${verdict(check)}${hits}`;
}

function describeStrain({ load, rating, defence, resistance, points, roll }: StrainCheck): string {
  const against = `${defence[0]?.label} ${worked(resistance, defence)}${roll ? `, on ${describeRoll(roll)}` : ''}`;
  return `${bold('Strain')} ${worked(rating, load)} vs ${against}: ${points === 0 ? 'no harm' : plural(points, 'point')}`;
}

/** When a card has more routine checks than this, it summarises the earlier ones. */
const CHECKS_LISTED = 3;

const ENDINGS: Record<EndCause, string> = {
  dropped: 'is dropped',
  lapsed: 'slips away',
  'let-go': 'is let go by the bot, as its next strain would do harm',
  knockout: 'ends',
  used: 'is over',
};

const PLAIN_EVENTS: Record<PlainEvent, string> = {
  'pool-at-risk': 'By the round’s card, the GM may /deck discard one from their pool.',
  inspired: 'Inspiration clears shock, K and O.',
  distracted: bold('Loses concentration.'),
  unskilled: 'Without the psionic resistance skill, resistance is always passive.',
  'knocked-out': bold('Knocked out.'),
  died: bold('Dies.'),
  woke: bold('Comes round.'),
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
  return `${worked(sum(total), total)} vs ${against[0]?.label} ${worked(sum(against), against)}`;
}

function describeHarm(harm: Harm, from = ''): string {
  const { hit, secondK, kind, stun, working } = harm;
  const name = kind ? `${capital(kind)} ${stun ? 'stun' : 'damage'}` : 'Stun from strain';
  const sums = working ? `${from && ','} ${describeWorking(working)}` : '';
  const extra = secondK ? `. A second K adds ${secondK} shock` : '';
  return `${bold(name)}${from}${sums}: ${describeHit(hit)}${describeBuyOff(harm)}${extra}`;
}

function repeatsTotal(check: Check | VeiledCheck, previous: SeenEvent | undefined): boolean {
  if (previous?.type !== 'check' || previous.total !== check.total) return false;
  return ['use', 'attack', 'interaction'].includes(check.kind) && ['activation', check.kind].includes(previous.kind);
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
      return `Draws ${bold(event.cards.join())}, for an approved action.`;
    case 'played':
      return `Plays ${bold(event.card)}.`;
    case 'surplus':
      return `Has ${plural(event.count, 'card')} too many, and chooses what to discard.`;
    default:
      return PLAIN_EVENTS[event.type];
  }
}

function isRoutine(event: SeenEvent): boolean {
  if (event.type !== 'check') return event.type === 'strain';
  return event.kind === 'healing' || (event.kind === 'keep-ready' && event.success === true);
}

function sumUp(earlier: readonly SeenEvent[]): string[] {
  const strains = earlier.filter((event) => event.type === 'strain');
  const hits = earlier.flatMap((event) => (event.type === 'damage' ? describeHit(event.reducedTo ?? event.hit) : []));
  const harm = hits.length > 0 ? `${hits.length} did harm (${firstOf(hits, 4).join('; ')})` : 'no harm';
  const range = `as resistance went from ${strains[0]?.resistance} to ${strains.at(-1)?.resistance}`;
  const lines: string[] = [];
  if (strains.length > 0) lines.push(`${bold('Strain')} ${plural(strains.length, 'earlier check')}, ${range}: ${harm}`);
  for (const kind of ['keep-ready', 'healing'] as const) {
    const made = checksIn(earlier, kind);
    const passed = made.filter(({ success }) => success).length;
    if (made.length > 0)
      lines.push(`${bold(kindName(kind))} ${plural(made.length, 'earlier check')}, ${passed} passed`);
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
    // The hand's own line shows a deal.
    .filter((event) => event.type !== 'drew' || event.isEarned)
    .map((event, index, all) => describe(event, all[index - 1], about));
  return withSummary(events, earlier, shown, sumUp([...earlier]));
}

export function andKnockout(headline: Headline, events: readonly SeenEvent[]): Headline {
  return events.some(({ type }) => type === 'knocked-out')
    ? { ...headline, title: `Knocked out! ${headline.title}`, tone: 'harm' }
    : headline;
}
