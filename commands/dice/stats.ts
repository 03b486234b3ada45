import { reference } from '#commands/lib/options';
import { infoCard, plural, userName } from '#commands/lib/phrases';
import { gameCommand, sections } from '#table';
import { GameContext } from '#table/privileged';
import { code, Refusal } from '#text';

const SIDES = 20;
/** The chi-squared test needs enough rolls to expect five of each face. */
const FEWEST_FOR_VERDICT = 5 * SIDES;
/** Fair dice stay under this value 99 times in 100, with 19 degrees of freedom. */
const CHI_SQUARED_LIMIT = 36.19;
const ENTRIES_SEARCHED = 5000;
const EXPECTED_CELLS = 6;
const MOST_CELLS = 14;

function* gameFaces(context: GameContext): Generator<number> {
  const { ledger } = GameContext.inside(context);
  for (const series of ledger.series().filter(({ stream }) => stream === 'open'))
    for (const { sizes, faces } of ledger.rolls(series)) yield* faces.filter((_, index) => sizes[index] === SIDES);
}

/** Collects the faces that a player has rolled. Only journal entries say who made a roll, so those are searched. */
function playerFaces({ log }: GameContext, userId: string): number[] {
  const faces = log.recent(ENTRIES_SEARCHED, { userId }).flatMap((entry) => entry.faces);
  return faces.filter(({ sides, source }) => sides === SIDES && source === 'open').map(({ face }) => face);
}

function verdict(total: number, chiSquared: number): [title: string, reason: string] {
  if (total < FEWEST_FOR_VERDICT) return ['Too few rolls to judge', `A verdict takes ${FEWEST_FOR_VERDICT}.`];
  const test = `Chi-squared is ${chiSquared.toFixed(1)}; fair dice stay under ${CHI_SQUARED_LIMIT} in 99 games of 100.`;
  return chiSquared < CHI_SQUARED_LIMIT
    ? ['These dice look fair', test]
    : ['This spread is unusual', `${test} /dice verify settles it.`];
}

/** One bar of the chart. The `|` marks the expected count. */
function row(face: number, count: number, expected: number): string {
  const filled = Math.min(MOST_CELLS, Math.round((count / expected) * EXPECTED_CELLS));
  const cells = '█'.repeat(filled).padEnd(MOST_CELLS, '·');
  const bar = `${cells.slice(0, EXPECTED_CELLS)}|${cells.slice(EXPECTED_CELLS)}`;
  return code(`${String(face).padStart(2, '0')} ${bar} ${count}`);
}

export const stats = gameCommand({
  name: 'dice stats',
  description: 'See how the open d20s have fallen, beside the expected spread',
  examples: ['/dice stats'],
  audience: 'channel',
  options: { user: reference('user', 'Only this player’s rolls') },
  run(context, { user }) {
    const counts = Array<number>(SIDES).fill(0);
    const faces = user ? playerFaces(context, user) : gameFaces(context);
    for (const face of faces) counts[face - 1] = (counts[face - 1] ?? 0) + 1;
    const rolled = counts.reduce((total, count) => total + count);
    const advice = 'Hidden and typed dice are left out. Try again after some rolls.';
    if (rolled === 0) throw new Refusal(`There are no open d20s to count yet. ${advice}`);
    const expected = rolled / SIDES;
    const chiSquared = counts.reduce((total, count) => total + (count - expected) ** 2 / expected, 0);
    const [title, reason] = verdict(rolled, chiSquared);
    const mean = counts.reduce((total, count, index) => total + count * (index + 1), 0) / rolled;
    const summary = `${plural(rolled, 'd20')}${user ? ` of ${userName(context.view, user)}` : ''}, averaging ${mean.toFixed(1)} against an expected 10.5.`;
    const bars = counts.map((count, index) => row(index + 1, count, expected));
    const legend = `The line marks the expected ${expected.toFixed(1)} of each.`;
    return infoCard(title, ...sections([summary, reason], [...bars, legend]));
  },
});
