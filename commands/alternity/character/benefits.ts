// How benefits are worded, on a sheet and in /rules.

import { COMMANDS } from '#commands/lib/declarations';
import { formFor } from '#commands/lib/options';
import { joined, signed } from '#commands/lib/phrases';
import type { Benefit, Kind } from '#rules/alternity/benefit-table';
import { benefitsOf, EDITION_ROWS, likelyPicks, pickField, pickRow, sourceName } from '#rules/alternity/benefits';
import { advancementFor, type Edition, editionIn } from '#rules/alternity/edition';
import { type Sheet, TITLES } from '#rules/alternity/sheet';
import type { Options } from '#rules/state';
import { type Button, CHOICES_IN_A_MENU, callTo, withOptions } from '#table';
import { bold, capital } from '#text';

export const PICK_OPTIONS = { speciesPick: 'species-pick', professionPick: 'profession-pick' } as const;
export const PICK_FIELDS = ['speciesPick', 'professionPick'] as const;

/** `#` stands for the benefit's value, and `@` for what it is on. */
const WORDS: Record<Kind, string> = {
  body: 'bare hands #',
  free: 'free @',
  cheaper: '# to the price of @',
  steps: '# on @',
  resist: '# to resist with @',
  lastResortsHeld: '# to the most Last Resorts held',
  lastResortsOnCheck: '# to the Last Resorts that one check can take',
  costOfSuccess: 'a success with @ costs no PP',
  armourPenalty: '# to armour’s penalty',
  stunTaken: '# stun from a hit on armour',
  bareHandsDamage: '# damage with bare hands',
  stayingUp: '# on a foe’s roll to stay up after an Amazing punch',
  penalties: '# on @, if it is above step 0',
  twoActions: 'two actions that start with a @ are at +0 and +2',
};

function effectOf(row: Benefit, times = 1): string {
  if (row.kind === 'body') return (row.armour ? `armour ${row.armour}, ` : '') + WORDS.body.replace('#', row.bareHands);
  const on = row.on?.join(', ') ?? `one picked ${row.pick?.words}`;
  const but = row.kind === 'steps' && row.notFor ? ` ${row.onlyFor}, except with ${row.notFor.join(' or ')}` : '';
  const value = row.kind === 'free' ? '' : signed(row.value * times);
  return WORDS[row.kind].replace('#', value).replace('@', on) + but;
}

/** Joins the effects that have one source. */
function bySource(rows: readonly (readonly [source: string, effect: string])[], between: string): string[][] {
  const effectsOf = (source: string): string[] => rows.flatMap(([one, effect]) => (one === source ? effect : []));
  return [...new Set(rows.map(([source]) => source))].map((source) => [source, effectsOf(source).join(between)]);
}

/** Free skills have a line of their own on the sheet. `/character paste` must be able to read the picks back. */
export function benefitLines(sheet: Sheet, edition: Edition): string[] {
  const all = benefitsOf(sheet, edition);
  const body = all.find(({ kind }) => kind === 'body');
  const listed = all
    .filter((row) => row.kind !== 'free' && !row.pick && (row.kind !== 'body' || row === body))
    .map((row) => [row.label, row.kind === 'cheaper' ? 'lower prices' : effectOf(row, row.times)] as const);
  const picks = PICK_FIELDS.map((field) => {
    const row = sheet[field] && pickRow(sheet, field);
    if (!row) return undefined;
    const counts = all.some((one) => one.pick && pickField(one) === field);
    const gives = `${row.kind === 'resist' ? '+1 to resist' : '−1 step'}${counts ? '' : ' once it has a rank'}`;
    return `${capital(PICK_OPTIONS[field].replace('-', ' '))}: ${sheet[field]} (${edition === 'aaa' ? gives : 'not in 1998'})`;
  });
  const effects = bySource(listed, ', ').map((pair) => pair.join(': '));
  return [effects.length > 0 ? `Benefits: ${joined(...effects)}` : '', joined(...picks)];
}

/** A menu for each benefit that waits for its pick. Where any of many skills would do, the last choice opens a form. */
export function pickMenus(sheet: Sheet, settings: Options): Button[] {
  return PICK_FIELDS.flatMap((field): Button[] => {
    const row = editionIn(settings) === 'aaa' && sheet[field] === undefined && pickRow(sheet, field);
    if (!row) return [];
    const option = PICK_OPTIONS[field];
    const menu = `${sourceName(row)}: ${effectOf(row)}`;
    const choice = (label: string, picked?: string): Button => ({
      label: `${label} (${sourceName(row)})`,
      call: withOptions<Options>(callTo(COMMANDS.adjust), { [option]: picked }),
      menu,
      reuse: 'always',
    });
    const all = likelyPicks(sheet, row.pick).map(({ name }) => choice(name, name));
    const form = formFor(option, 'Your pick', capital(row.pick.words));
    const typing = row.pick.specialtiesOf || row.pick.powers ? [{ ...choice('Type a name…'), form }] : [];
    return [...all.slice(0, CHOICES_IN_A_MENU - 1), ...typing];
  });
}

/** The benefits table for /rules, as three topics. */
export function benefitTopics(edition: Edition): Record<string, string[]> {
  const ranksOf = ({ ranks = {} }: Benefit): string =>
    Object.entries(ranks)
      .map(([skill, reached]) => (reached[0] ? `${skill} ${reached.join('/')}` : skill))
      .join(', ');
  const named = (row: Benefit): string => sourceName(row) ?? 'every species';
  const linesOf = (belongs: (row: Benefit) => unknown, source = named): string[] => {
    const rows = EDITION_ROWS[edition].filter(belongs).map((row) => [capital(source(row)), effectOf(row)] as const);
    return bySource(rows, '; ').map(([name = '', effects]) => `${bold(name)}: ${effects}.`);
  };
  const isAaa = edition === 'aaa';
  const picking = (option: string): string =>
    `/character adjust ${option}: makes the pick. A picked skill or power counts once it has a rank or a value.`;
  return {
    Species: [
      ...linesOf((row) => row.species || row.kind === 'free'),
      isAaa ? picking(PICK_OPTIONS.speciesPick) : 'In this game, any other species counts as human.',
    ],
    Professions: [
      ...linesOf((row) => row.profession),
      isAaa
        ? picking(PICK_OPTIONS.professionPick)
        : 'In this game, a profession sets only the action check and the energy pool.',
    ],
    'Rank benefits': [
      'Each counts once for every listed rank that you have reached. Of the skills on one line, only the best counts. A skill that was given as a value has no rank.',
      ...linesOf((row) => row.ranks && !row.species, ranksOf),
    ],
  };
}

/** Each new title raises one ability by 1. */
export function titleNews(sheet: Sheet, before: Sheet): string | undefined {
  const earned = TITLES.map(advancementFor).filter((least) => before.advancement < least && least <= sheet.advancement);
  if (earned.length === 0) return undefined;
  const raise =
    earned.length > 1 ? `Raise an ability by 1 for each of the ${earned.length} new titles` : 'Raise one ability by 1';
  return `Now ${bold(sheet.title)}, with ${sheet.advancement} awarded in all. ${raise}, with /character alternity.`;
}
