import { z } from 'zod';
import { everySkill } from '#commands/alternity/psionics/attempt-options';
import { reference } from '#commands/lib/options';
import { plural, working } from '#commands/lib/phrases';
import { readTextFile } from '#commands/lib/text-files';
import { STAGES } from '#commands/sheets/common-words';
import { type Piece, within } from '#commands/sheets/pieces';
import { poolOptions, readingFile, type SourceReader, saving, sourceOptions } from '#commands/sheets/saving';
import type { Track } from '#rules/alternity/amounts';
import { ARMOURS, WEAPONS } from '#rules/alternity/catalogue/gear';
import { broadSkill, CATALOGUE, isBroadSkill, type Power } from '#rules/alternity/disciplines';
import { freeSkills, heldSkill, skillScore, withBroadSkill, withRank } from '#rules/alternity/held-skills';
import { mechanics } from '#rules/alternity/mechanics';
import type { Alternity } from '#rules/alternity/scene';
import {
  HIGHEST_ABILITY,
  MOST_POINTS,
  maxPpOf,
  PROFESSIONS,
  ratingsOf,
  type Sheet,
  skillsOf,
  TITLES,
} from '#rules/alternity/sheet';
import { writePower } from '#rules/alternity/sheet-edits';
import { type Ability, abilityName, HIGHEST_RANK, isBroad, listedSkill } from '#rules/alternity/skills';
import { merged } from '#rules/powers';
import { modifiers, sum } from '#rules/working';
import { actionCommand } from '#table';
import { speltAs } from '#text/lookup';
import { cleanText, clip, quoted } from '#text/markup';
import { capital, fold, NAME_LIMIT, sameWord, withoutCommands } from '#text/names';
import { Refusal } from '#text/refusal';
import { carrying, ratingsFrom, wearing } from './gear-words.ts';
import { professionName } from './profile.ts';
import { revised, withDurability } from './sheet-words.ts';

// `/character import`: the JSON that the fan revision's character builder saves.

const LARGEST_FILE_KIB = 128;
const ABBREVIATIONS = {
  STR: 'strength',
  DEX: 'dexterity',
  CON: 'constitution',
  INT: 'intelligence',
  WIL: 'will',
  PER: 'personality',
} as const;
/** A human from one of these factions gets +1 to this ability. */
const FACTION_BONUSES = new Map([
  ['borealis', 'INT'],
  ['orion', 'PER'],
]);
/** The achievement points needed for each of the five titles, from rookie to legend. */
const TITLE_POINTS = [-Infinity, 50, 100, 200, 300];
/** The ability for each skill that the character builder adds to the rulebook's, or bases on a different ability. */
const OWN_ABILITIES = new Map<string, Ability>([
  ['swim', 'strength'],
  ['psionicsense', 'will'],
  ['psionics', 'intelligence'],
]);
const OTHER_NAMES = new Map(
  Object.entries({
    atletismo: 'Athletics',
    alerta: 'Awareness',
    percepcion: 'Awareness',
    aguante: 'Stamina',
    resistencia: 'Stamina',
    interaccion: 'Interaction',
    conocimiento: 'Knowledge',
    operaciondevehiculos: 'Vehicle Operation',
    operaciondearmaduras: 'Armor Operation',
    armascuerpoacuerpo: 'Melee Weapons',
    armasdeproyectilmodernas: 'Modern Ranged Weapons',
    pyrokinesis: 'Pyrokinetics',
  }),
);

const abbreviationSchema = z.enum(['STR', 'DEX', 'CON', 'INT', 'WIL', 'PER']);
const digits = z.string().regex(/^-?\d+$/);
const number = z.union([z.number(), digits.transform(Number)]);
const maybe = z.nullish;

const builderSchema = z.object({
  abilities: z.record(abbreviationSchema, number),
  skills: z.record(z.string(), z.object({ ranks: maybe(number), isBroad: maybe(z.boolean()) })),
  bio: maybe(z.object({ name: maybe(z.string()) })),
  advancementAbilities: maybe(z.record(z.string(), number)),
  faction: maybe(z.string()),
  species: maybe(z.string()),
  profession: maybe(z.string()),
  earnedAP: maybe(number),
  availableAP: maybe(number),
  computed: maybe(z.object({ effectiveAP: maybe(number), availableAP: maybe(number) })),
  durability: maybe(
    z.object({
      StunMax: maybe(number),
      WoundMax: maybe(number),
      MortalMax: maybe(number),
      FatigueMax: maybe(number),
      PsionicEnergyMax: maybe(number),
    }),
  ),
  weapons: maybe(z.string()),
  armor: maybe(z.string()),
});
/** The uploaded file as the journal stores it. `passed` lists the fields that psibot ignored. */
const sourceSchema = builderSchema.extend({ passed: z.array(z.string()) });
type Built = z.infer<typeof sourceSchema>;

function parsed<Schema extends z.ZodType>(schema: Schema, json: string): { data: z.output<Schema>; raw: object } {
  let raw: object;
  try {
    raw = JSON.parse(json);
  } catch {
    throw new Refusal(
      'That file is not whole JSON, so it is not the character builder’s. Save it from the builder again, or use /character paste for text.',
    );
  }
  const { data, error } = schema.safeParse(raw);
  if (!error) return { data, raw };
  const field = error.issues[0]?.path.join('.');
  throw new Refusal(
    `That JSON is not the character builder’s${field ? `: its ${quoted(field)} is missing or of another kind` : ''}. Upload a file that the builder saved.`,
  );
}

function sourceOfFile(bytes: Uint8Array): string {
  const { text } = readTextFile(bytes, 'Upload the JSON that the character builder saves.');
  const { data, raw } = parsed(builderSchema, text);
  const unused = (object: object, used: object, prefix = ''): string[] =>
    Object.entries(object).flatMap(([key, value]) =>
      Object.hasOwn(used, key) || value === '' || value?.length === 0 ? [] : prefix + key,
    );
  return JSON.stringify({
    ...data,
    passed: [...unused(Reflect.get(raw, 'bio') ?? {}, { name: true }, 'bio.'), ...unused(raw, builderSchema.shape)],
  });
}

function plainText(text: string): string {
  return withoutCommands(cleanText(text));
}

function piece(text: string, stage: number, read: NonNullable<Piece<Sheet>['read']>): Piece<Sheet> {
  return { text: plainText(text), stage, read };
}

function keyOf(name: string): string {
  return fold(name).replace(/[^\p{L}\d]/gu, '');
}

function abilityPieces({ abilities, advancementAbilities, faction, species }: Built): Piece<Sheet>[] {
  const bonus = keyOf(species ?? 'human') === 'human' ? FACTION_BONUSES.get(keyOf(faction ?? '')) : undefined;
  return abbreviationSchema.options.map((short) =>
    piece(`${short} ${abilities[short]}`, STAGES.attributes, (sheet) => {
      const terms = [
        { label: 'at creation', value: abilities[short] },
        ...modifiers({ advanced: advancementAbilities?.[short], 'for the faction': bonus === short ? 1 : 0 }),
      ];
      const ability = ABBREVIATIONS[short];
      const score = within(Math.trunc(sum(terms)), 1, HIGHEST_ABILITY);
      return {
        sheet: revised(sheet, { [ability]: score }),
        as: `${abilityName(ability)} ${score}`,
        note: terms.length > 1 ? working(terms) : undefined,
      };
    }),
  );
}

function kindPieces({ species, profession: given, earnedAP, availableAP, computed }: Built): Piece<Sheet>[] {
  const profession = PROFESSIONS.find((one) => sameWord(one, given ?? ''));
  const fraal = keyOf(species ?? '') === 'fraal';
  const earned = Math.max(earnedAP ?? 0, computed?.effectiveAP ?? 0);
  const title = TITLES[TITLE_POINTS.filter((least) => earned >= least).length] ?? 'rookie';
  const skillPoints = Math.trunc(Math.max(0, computed?.availableAP ?? availableAP ?? 0));
  return [
    piece(`profession ${given ?? 'missing'}`, STAGES.kind, (before) => {
      const sheet = revised(before, { profession: profession ?? 'none', talent: undefined });
      return { sheet, as: professionName(sheet), guess: !profession && Boolean(given) };
    }),
    piece(`species ${species ?? 'missing'}`, STAGES.kind, (before) => {
      const sheet = revised(before, { fraal });
      if (!fraal) return { sheet, as: 'not Fraal' };
      return { sheet: writePower(psionic(sheet), broadSkill('Telepathy')), as: 'Fraal, with Telepathy' };
    }),
    piece(`earnedAP ${earned}`, STAGES.kind, (sheet) => ({ sheet: revised(sheet, { title }), as: capital(title) })),
    piece(`availableAP ${skillPoints}`, STAGES.kind, (sheet) => ({
      sheet: { ...sheet, skillPoints: within(skillPoints, 0, 99_999) },
      as: plural(skillPoints, 'skill point'),
    })),
  ];
}

function psionic(sheet: Sheet): Sheet {
  return sheet.profession === 'mindwalker' ? sheet : revised(sheet, { talent: true });
}

function skillPiece(
  key: string,
  { ranks, isBroad: flagged }: Built['skills'][string],
  powers: readonly Power[],
): Piece<Sheet> {
  const name = OTHER_NAMES.get(keyOf(key)) ?? plainText(key.replace(/[-_]/g, ' '));
  const text = `${key} ${ranks ?? 0}`;
  if (!ranks || ranks < 0) return { text: plainText(text), passed: true };
  return piece(text, STAGES.skills, (sheet) => {
    const power = powers.find((one) => keyOf(one.name) === keyOf(name));
    const standard = listedSkill(name);
    const ability = OWN_ABILITIES.get(keyOf(name));
    if (power && isBroadSkill(power))
      return { sheet: writePower(psionic(sheet), power), as: `the discipline ${power.name}` };
    if (standard && isBroad(standard) && (flagged || !sameWord(name, 'Stealth')))
      return {
        sheet: freeSkills(sheet).includes(standard.name) ? sheet : withBroadSkill(sheet, name),
        as: standard.name,
      };
    if (!power && !standard && !ability)
      throw new Refusal('the game has no such skill, and its ability is unknown, so add it with /skill value:');
    const rank = within(Math.trunc(ranks), 1, HIGHEST_RANK);
    if (power) return { sheet: writePower(psionic(sheet), { ...power, rank }), as: `${power.name}, rank ${rank}` };
    const next = withRank(sheet, name, rank, { ability });
    const skill = heldSkill(next, sameWord(name, 'Stealth') ? 'sneak' : name) ?? { name };
    return {
      sheet: next,
      as: `${skill.name} ${skillScore(next, skill)}`,
      note: skill.rank === rank ? undefined : 'the higher of two ranks counts',
    };
  });
}

function durabilityPieces({ durability }: Built): Piece<Sheet>[] {
  const { StunMax, WoundMax, MortalMax, FatigueMax, PsionicEnergyMax: pool } = durability ?? {};
  const tracks = piece('durability', STAGES.derived, (before) => {
    const usual = ratingsOf({ ...before, durability: undefined });
    const rating = (given: number | null | undefined, track: Track): number =>
      within(Math.trunc(given ?? usual[track]), 1, MOST_POINTS);
    const ratings = withDurability(before, [
      rating(StunMax, 'stun'),
      rating(WoundMax, 'wounds'),
      rating(MortalMax, 'mortal'),
      rating(FatigueMax, 'fatigue'),
    ]);
    const sheet = revised(before, ratings);
    return { sheet, as: `Durability ${Object.values(ratingsOf(sheet)).join('/')}` };
  });
  const energy = (points: number): Piece<Sheet> =>
    piece(`PsionicEnergyMax ${points}`, STAGES.derived, (before) => {
      const sheet = points > 0 ? psionic(before) : before;
      const maxPp = within(Math.trunc(points), 0, MOST_POINTS);
      const isUsual = maxPp === maxPpOf({ ...sheet, maxPp: undefined });
      return { sheet: revised(sheet, { maxPp: isUsual ? undefined : maxPp }), as: `Energy pool ${maxPp}` };
    });
  return [...(durability ? [tracks] : []), ...(typeof pool === 'number' ? [energy(pool)] : [])];
}

/** Splits a list at commas, semicolons and line breaks, except inside brackets. */
function itemsIn(text: string | null | undefined): string[] {
  return (text?.match(/(?:\([^()]{0,200}\)|[^,;\n])+/g) ?? [])
    .map(plainText)
    .filter((item) => /[\p{L}\d]/u.test(item) && !/^(none|n\/a|ningun[ao])$/i.test(item));
}

function gearPieces({ weapons, armor }: Built): Piece<Sheet>[] {
  const carried = itemsIn(weapons).map((text): Piece<Sheet> => {
    const listed = speltAs(WEAPONS, text.replace(/\s*\([^()]*\)$/, ''));
    if (!listed) return { text };
    const note = /\(.*d\d/.test(text) ? 'it has the listed damage' : undefined;
    return piece(text, STAGES.gear, (sheet) => ({ ...carrying(sheet, listed), note }));
  });
  const worn = itemsIn(armor).map((text): Piece<Sheet> => {
    const [, name = text, inside] = /^(.*?)\s*\(([^()]*)\)$/.exec(text) ?? [];
    const listed = speltAs(ARMOURS, name.replace(/armor/i, 'armour'));
    const ratings = (inside && ratingsFrom(inside)) || listed?.ratings;
    if (!ratings) return { text };
    const armour = { name: clip(name, NAME_LIMIT) || undefined, ...listed, ratings };
    return piece(text, STAGES.gear, (sheet) => wearing(sheet, armour));
  });
  return [...carried, ...worn];
}

const readBuilt: SourceReader<Alternity> = (source, { catalogue, sheet }) => {
  const built = parsed(sourceSchema, source).data;
  const powers = merged(skillsOf(sheet), everySkill(merged(catalogue, CATALOGUE)));
  const pieces = [
    ...abilityPieces(built),
    ...kindPieces(built),
    ...Object.entries(built.skills).map(([key, skill]) => skillPiece(key, skill, powers)),
    ...durabilityPieces(built),
    ...gearPieces(built),
    ...built.passed.map((field) => ({ text: plainText(field), passed: true })),
  ];
  return { name: plainText(built.bio?.name ?? '') || undefined, pieces };
};

const options = { file: reference('file', 'The JSON that the AAA character builder saves'), ...sourceOptions };

export const importCharacter = readingFile(
  actionCommand<typeof options, Alternity>({
    name: 'character import',
    description: 'Make or change an Alternity character from the AAA builder’s file',
    examples: ['/character import file:hero.json'],
    edit: true,
    options: {
      ...options,
      ...poolOptions(mechanics.pools),
      file: options.file.meta({ ...options.file.meta(), asked: true }),
    },
    ...saving(readBuilt, 'the builder saves it'),
  }),
  LARGEST_FILE_KIB,
  sourceOfFile,
);
