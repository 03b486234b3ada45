import { addend, numeral, plural, worked, working } from '#commands/lib/phrases';
import type { Check, CheckKind, InteractionResult, StrainCheck } from '#rules/torg/events';
import type { BonusRoll } from '#rules/torg/round-state';
import type { VeiledCheck } from '#rules/torg/secrecy';
import { bold, capital } from '#text';

export const CHECK_NAMES: Record<CheckKind, string> = {
  activation: 'Activation',
  use: 'Use',
  'keep-ready': 'Keep ready',
  willpower: 'Willpower',
  defence: 'Defence',
  healing: 'Healing',
  plain: 'Check',
  attack: 'Attack',
  interaction: 'Interaction',
};

const ADDED_BY: Record<string, string> = { possibility: 'Possibility', card: 'card', hero: 'Hero card', up: 'Up' };

export function describeResults(results: readonly InteractionResult[]): string {
  return results.map((result) => (result === 'players-call' ? 'Player’s call' : capital(result))).join(' and ');
}

/** For example, `die 20+7 = 27` or `die 7 + Possibility 4, counted as 10 = 17`. */
function describeRoll({ faces, added, die, cards }: BonusRoll): string {
  const extra = added.map(({ kind, faces, value }) => {
    const floor = faces.length === 1 && faces[0] !== value ? `, counted as ${value}` : '';
    return ` + ${ADDED_BY[kind]} ${faces.join('+')}${floor}`;
  });
  const sum = faces.length + added.length > 1 ? ` = ${die}` : '';
  return `die ${faces.join('+')}${extra.join('')}${sum}${cards ? `, ${plural(cards, '+3 card')}` : ''}`;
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
  return power && (kind === 'attack' || kind === 'interaction') ? capital(power) : CHECK_NAMES[kind];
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
export function describeCheck(check: Check | VeiledCheck, workedOut: boolean, target = ''): string {
  const name = bold(checkName(check)) + (target && `${target}:`);
  if (check.veiled) return `${name} ${describeVeiled(check, workedOut)}`;
  const { total, against, difficulty } = check;
  const own = workedOut ? bold(numeral(total)) : describeTotal(check);
  if (difficulty === undefined) return `${name} ${own}`;
  const hits = check.hits ? ` ${check.hits} of them hit` : '';
  return `${name} ${own} vs ${against[0]?.label} ${worked(difficulty, against)} ${verdict(check)}${hits}`;
}

export function describeStrain({ load, rating, defence, resistance, points, roll }: StrainCheck): string {
  const against = `${defence[0]?.label} ${worked(resistance, defence)}${roll ? `, on ${describeRoll(roll)}` : ''}`;
  return `${bold('Strain')} ${worked(rating, load)} vs ${against}: ${points === 0 ? 'no harm' : plural(points, 'point')}`;
}
