import { PICK_FIELDS, PICK_OPTIONS } from '#commands/alternity/character/benefits';
import { type Read, type Reading, type Rule, within } from '#commands/sheets/pieces';
import { Reader } from '#commands/sheets/reader';
import { type PickField, pickNamed } from '#rules/alternity/benefits';
import { actionScoreOf, actionsOf } from '#rules/alternity/combat/fight-rules';
import { DISCIPLINE_NAMES, type Power } from '#rules/alternity/disciplines';
import { editionIn } from '#rules/alternity/edition';
import { requireLastResortsFit } from '#rules/alternity/pools';
import { resistanceOf } from '#rules/alternity/resistance';
import { MOST, maxPpOf, nameOf, PROFESSIONS, ratingsOf, type Sheet, SPECIES, TITLES } from '#rules/alternity/sheet';
import { asPsionic, revise } from '#rules/alternity/sheet-edits';
import { ABILITIES, HIGHEST_SCORE } from '#rules/alternity/skills';
import { differs } from '#rules/differs';
import { MOST_HELD } from '#rules/pools';
import type { Options } from '#rules/state';
import { capital, sameWord } from '#text';
import { GEAR_CELLS, gearRules } from './gear-words.ts';
import { skillRules } from './skill-words.ts';

// What the rows of a pasted Alternity stat block mean: a hero's, a supporting character's or a creature's.

const TRACKS = ['stun', 'wound', 'mortal', 'fatigue'];
const ONLY_MAXIMUM = 'only the maximum is kept, so set the rest with /character adjust';
const POOL = 'Energy pool=pp=pep=max pp=energy=energy points=psionic energy=psionic energy points=psionic points';
const NO_PSIONICS =
  'no psionics=nonpsionic=not psionic=psionics none=psionics no=psionic skills none=psionic powers none';
const CELLS = {
  unkept: /(?:[+-]?\d|no)[ ;](?:resistance[ ;]mod(?:ifier)?|steps?(?= vs))(?: vs\.? \w+(?:[ ;]attacks)?)?/i,
  unkeptState:
    /(?:Stun|Wounds|Mortal|Fatigue) \d+ of \d+|Pays upkeep down to \d+ PP|Recovers only when resting|as above/,
  unkeptBenefits: /Benefits: [^;]{1,1500}/,
  pick: /(?<=(?:Species|Profession) pick: )[^;·]{1,100}(?<! )/i,
  facts: /(?:rank \d{1,2}|broad skill), \d+\/\d+\/\d+ · \d+ PP[^;]{0,250}(?=;|$)/,
  pool: /\d+ of \d+/,
  degree: /(?:marginal|ordinary|good|amazing)(?! [ft])/i,
  ...GEAR_CELLS,
};

function notMindwalker({ profession }: Sheet): Pick<Sheet, 'profession'> {
  return { profession: profession === 'mindwalker' ? 'none' : profession };
}

const readAbility: Read<Sheet> = (sheet, { name }, take) => {
  const score = within(take(({ kind, signed }) => kind === 'number' && !signed)?.numbers[0], 1, MOST.ability);
  // A sheet often lists the resistance and the untrained score too, which psibot works out.
  for (const derived of [resistanceOf(score), score >> 1])
    take(({ numbers, words }) => !words && numbers[0] === derived);
  const animal = take(({ words }) => words.startsWith('animal')) && notMindwalker(sheet);
  return { sheet: revise(sheet, { [name]: score, ...animal }).sheet, as: `${capital(name)} ${score}`, sets: name };
};

function trait(sets: string, names: string, changes: Partial<Sheet> | ((sheet: Sheet) => Partial<Sheet>)): Rule<Sheet> {
  const read: Read<Sheet> = (before, { name }) => {
    const { sheet } = revise(before, typeof changes === 'function' ? changes(before) : changes);
    return { sheet, as: name.split(' ').map(capital).join(' '), sets };
  };
  // A trait that depends on the profession is read after it.
  const stage = typeof changes === 'function' ? 'skills' : 'kind';
  return { kind: 'trait', names: names.replace('-', ' '), stage, read };
}

/** An unknown profession may name a known one in brackets, as in `Adept (Tech Op)`. */
const readOtherProfession: Read<Sheet> = (before, _, take) => {
  const remark = take('remark')?.text ?? '';
  const { sheet } = revise(before, { profession: PROFESSIONS.find((one) => sameWord(one, remark)) ?? 'none' });
  return { sheet, as: nameOf(sheet.profession), sets: 'profession', guess: true };
};

/** A stat that equals its calculated value is not stored, so it updates when the abilities change. */
function unlessUsual<Value>(printed: Value, usual: unknown): Value | undefined {
  return differs(printed, usual) ? printed : undefined;
}

/** Sets some of the stun, wound, mortal and fatigue ratings, and leaves the rest as they are. */
function withDurability(sheet: Sheet, as: string, given: (number | undefined)[], note?: string | 0): Reading<Sheet> {
  const now = Object.values(ratingsOf(sheet));
  const usual = Object.values(ratingsOf({ ...sheet, durability: undefined }));
  const rating = (index: number): number => within(given[index] ?? now[index], 1, MOST.points);
  const durability = unlessUsual<Sheet['durability']>([rating(0), rating(1), rating(2), rating(3)], usual);
  const isLow = given.some((number, index) => Number(number) < Number(usual[index]) - 1);
  const notes = [isLow && 'less than Constitution gives, and still taken as the most that can be borne'];
  const ratings = given.filter(Boolean).join('/');
  return { sheet: revise(sheet, { durability }).sheet, as: `${as} ${ratings}`, sets: as, notes: [...notes, note] };
}

const readDurability: Read<Sheet> = (sheet, { cells }, take) => {
  const [stun, wounds, mortal = 0, fatigue = mortal] = cells.flatMap(() => take('number')?.numbers ?? []);
  return withDurability(sheet, 'Durability', [stun, wounds, mortal, fatigue]);
};

const readTrack: Read<Sheet> = (sheet, { name }, take) => {
  const [rating, current] = take('number')?.numbers.toReversed() ?? [];
  const given = TRACKS.map((track) => (track === name ? rating : undefined));
  return withDurability(sheet, capital(name), given, current && ONLY_MAXIMUM);
};

/** An action check may start with its Marginal figure, as in 13+/12/6/3. A pool may start with the points left. */
function figure(names: string, most: number, changes: (sheet: Sheet, number: number) => Partial<Sheet>): Rule<Sheet> {
  const read: Read<Sheet> = (sheet, { name, cells, count }, take) => {
    const isCheck = name === 'Action check';
    const texts = isCheck ? cells.map(() => take('number')?.text) : [(take('number') ?? take('pool'))?.text];
    const numbers = `${texts.join()} ${count ?? ''}`.match(/\d+\b(?!\+)/g)?.map(Number) ?? [];
    const number = within(numbers.at(isCheck ? Math.max(0, numbers.length - 3) : -1), 0, most);
    const notes = [!isCheck && numbers[0] !== number && ONLY_MAXIMUM];
    return { sheet: revise(sheet, changes(sheet, number)).sheet, as: `${name} ${number}`, sets: name, notes };
  };
  return { names, fits: (row) => row.cells[0] ?? row.count, stage: 'derived', read };
}

function withPool(sheet: Sheet, points: number): Partial<Sheet> {
  const next = points > 0 ? asPsionic(sheet) : { ...sheet, ...notMindwalker(sheet) };
  return { ...next, maxPp: unlessUsual(points, maxPpOf({ ...next, maxPp: undefined })) };
}

/** A new sheet is a mindwalker's, unless the text lists skills or weapons but neither a profession nor a power. */
const readNoProfession: Read<Sheet> = (before) => {
  const isMundane = before.powers.length === 0 && before.skills.length + before.weapons.length > 0;
  const { sheet } = revise(before, isMundane ? notMindwalker(before) : {});
  return { sheet, as: nameOf(sheet.profession), sets: 'profession' };
};

/** A card follows the pick with what it gives, in brackets. */
function pickRule(field: PickField, powers: readonly Power[]): Rule<Sheet> {
  const names = PICK_OPTIONS[field].replace('-', ' ');
  const read: Read<Sheet> = (sheet, _, take) => {
    const picked = pickNamed(sheet, field, take('pick')?.text.replace(/ \((?:[+-]1 |not in ).*/, '') ?? '', powers);
    return { sheet: { ...sheet, [field]: picked }, as: `${names} ${picked ?? 'none'}`, sets: names };
  };
  return { names, needs: 'pick', stage: 'derived', read };
}

export function alternityReader(powers: readonly Power[], settings: Options): Reader<Sheet> {
  const edition = editionIn(settings);
  const abilities = (end: string): string => ABILITIES.map((one) => `${one}${end}=${one.slice(0, 3)}${end}`).join(', ');
  const track: Rule<Sheet> = { needs: 'number', opens: 'durability', stage: 'derived', read: readTrack };
  const rules: Rule<Sheet>[] = [
    { kind: 'attribute', names: abilities(''), needs: 'number', read: readAbility },
    trait('talent', 'talent', (one) => (one.profession === 'mindwalker' ? { profession: 'talent' } : { talent: true })),
    trait('psionics', NO_PSIONICS, (sheet) => ({ ...notMindwalker(sheet), talent: undefined })),
    trait('profession', 'no profession=no psionic profession=nonprofessional=profession none', { profession: 'none' }),
    ...PROFESSIONS.slice(0, -1).map((profession) => trait('profession', profession, { profession })),
    ...SPECIES.map((species) => trait('species', `${nameOf(species)}=${species}`, { species })),
    ...PICK_FIELDS.map((field) => pickRule(field, powers)),
    ...TITLES.slice(1).map((title) => trait('title', title, { title })),
    ...DISCIPLINE_NAMES.map((focus) => trait('focus', `${focus} focus`, { focus })),
    { kind: 'guess', fits: ({ after }) => after[0] === 'profession', stage: 'kind', read: readOtherProfession },
    figure('Action check=action check score=AC', HIGHEST_SCORE, (sheet, score) => ({
      actionCheck: unlessUsual(score, actionScoreOf({ ...sheet, actionCheck: undefined })),
    })),
    figure('Actions=action=actions per round=number of actions', MOST.actions, (sheet, actions) => ({
      actions: unlessUsual(actions, actionsOf({ ...sheet, actions: undefined }, edition)),
    })),
    figure('Last Resorts=last resort=last resort points', MOST.lastResorts, (sheet, lastResort) => {
      requireLastResortsFit({ ...sheet, lastResort }, edition);
      return { lastResort };
    }),
    figure('Advancement', MOST.advancement, (_, advancement) => ({ advancement })),
    figure('Skill points=skill point', MOST_HELD, (_, skillPoints) => ({ skillPoints })),
    figure(POOL, MOST.points, withPool),
    { names: 'durability=dur', needs: 'number', stage: 'derived', read: readDurability },
    { kind: 'track', names: 'stun', ...track },
    { kind: 'track', names: 'wound=wounds, mortal, fatigue', in: /durability/, ...track },
    { names: [], stage: 'unsaid', read: readNoProfession },
    ...gearRules(edition),
    ...skillRules(powers, edition),
    { kind: 'title', names: abilities(' skills'), opens: 'skills' },
    // On the printed form, a hero's attributes are their motivation and attitude.
    { kind: 'title', names: 'attributes', opens: 'prose', prose: 'line', fits: (row) => row.hasColon },
    { names: 'situation die steps scale, bonus situation die steps scale penalty' },
    { kind: 'column', names: 'LI, HI, En, penalty=AP, accuracy=acc, range=range (S/M/L), untrained, res mod' },
    { kind: 'column', names: 'die=base die, tough, hide, md, actions' },
  ];
  return new Reader(rules, CELLS);
}
