import { z } from 'zod';
import { everySkill } from '#commands/alternity/psionics/attempt-options';
import { reference } from '#commands/lib/options';
import { readTextFile } from '#commands/lib/text-files';
import { piece, refuse } from '#commands/sheets/pieces';
import { type SourceReader, saving } from '#commands/sheets/saving';
import { readingFile, sourceOptions } from '#commands/sheets/source';
import { CATALOGUE } from '#rules/alternity/disciplines';
import { titleEarnedBy } from '#rules/alternity/edition';
import { mechanics } from '#rules/alternity/mechanics';
import type { Alternity } from '#rules/alternity/scene';
import { MOST, type Sheet } from '#rules/alternity/sheet';
import { abilityNamed, isBroad, listedSkill, STANDARD_SKILLS } from '#rules/alternity/skills';
import { merged } from '#rules/powers';
import { actionCommand } from '#table';
import { cleanText, fold, parsedJson, quoted, sameWord, withoutCommands } from '#text';
import { alternityReader } from './sheet-words.ts';

// `/character import` writes the JSON of the fan revision's character builder as a sheet's rows, and reads those.

const LARGEST_FILE_KIB = 128;
/** A human from one of these factions gets +1 to this ability. */
const FACTIONS: Record<string, string> = { INT: 'borealis', PER: 'orion' };

/** Older Spanish keys, and the builder's own skills, with their broad skills or their abilities. */
const OTHER_NAMES = Object.entries({
  Athletics: 'atletismo',
  Awareness: 'alerta percepcion',
  Stamina: 'aguante resistencia',
  Interaction: 'interaccion',
  Knowledge: 'conocimiento',
  'Vehicle Operation': 'operaciondevehiculos',
  'Armor Operation': 'operaciondearmaduras',
  'Melee Weapons': 'armascuerpoacuerpo',
  'Modern Ranged Weapons': 'armasdeproyectilmodernas',
  Pyrokinetics: 'pyrokinesis',
  'Knowledge-research': 'research',
  'Stealth-conceal': 'conceal',
  'Deception-disguise': 'disguise',
  'swim (Strength)': 'swim',
  'psionic sense (Will)': 'psionicsense',
  'psionics (Intelligence)': 'psionics',
});

const ability = z.enum(['STR', 'DEX', 'CON', 'INT', 'WIL', 'PER']);
const digits = z.string().regex(/^-?\d+$/);
const number = z.union([z.number(), digits]).transform((one) => Math.trunc(Number(one)));
const [count, words] = [number.nullish(), z.string().nullish()];

const skillSchema = z.object({ ranks: count, isBroad: z.boolean().nullish(), category: z.unknown().optional() });
const maximums = { StunMax: count, WoundMax: count, MortalMax: count, FatigueMax: count, PsionicEnergyMax: count };
const builderSchema = z.object({
  abilities: z.record(ability, number),
  skills: z.record(z.string(), skillSchema),
  bio: z.object({ name: words }).nullish(),
  advancementAbilities: z.record(z.string(), number).nullish(),
  faction: words,
  species: words,
  profession: words,
  weapons: words,
  armor: words,
  earnedAP: count,
  availableAP: count,
  computed: z.object({ effectiveAP: count, availableAP: count }).nullish(),
  durability: z.object(maximums).nullish(),
});
type Built = z.infer<typeof builderSchema>;
/** The uploaded file as the journal stores it. `passed` lists the fields that psibot ignored. */
const sourceSchema = builderSchema.extend({ passed: z.array(z.string()) });

function parsed<Schema extends z.ZodType>(schema: Schema, json: string): { data: z.output<Schema>; raw: object } {
  const raw = parsedJson(json);
  if (raw === undefined)
    refuse('That file is not whole JSON. Save it from the character builder again, or use /character paste for text.');
  const { data, error } = schema.safeParse(raw);
  if (!error) return { data, raw: Object(raw) };
  const field = error.issues[0]?.path.join('.');
  const cause = field ? `: its ${quoted(field)} is missing or of another kind` : '';
  refuse(`That JSON is not the character builder’s${cause}. Upload a file that the builder saved.`);
}

function sourceOfFile(bytes: Uint8Array): string {
  const { data, raw } = parsed(builderSchema, readTextFile(bytes, 'Upload the JSON that the builder saves.').text);
  const unused = (object: object, used: object, prefix = ''): string[] =>
    Object.entries(object).flatMap(([key, value]) =>
      Object.hasOwn(used, key) || value?.length === 0 ? [] : prefix + key,
    );
  const unusedBio = unused(Reflect.get(raw, 'bio') ?? {}, { name: true }, 'bio.');
  return JSON.stringify({ ...data, passed: [...unusedBio, ...unused(raw, builderSchema.shape)] });
}

/** An unknown specialty goes under the broad skill that shares a word with it, or else that of the skill before it. */
function skillRows({ skills, abilities }: Built, isPower: (name: string) => boolean): string[] {
  let above = 'Knowledge';
  return Object.entries(skills).flatMap(([key, { ranks, isBroad: flagged, category }]) => {
    const spaced = key.replace(/[^\p{L}\p{M}]+/gu, ' ').trim();
    const other = OTHER_NAMES.find(([, keys]) => keys.split(' ').includes(fold(spaced)))?.[0];
    const name = other ?? (flagged ? undefined : listedSkill(`${above} ${spaced}`)?.name) ?? spaced;
    const listed = listedSkill(name);
    above = listed?.broad ?? above;
    if (!ranks || ranks < 0) return [];
    if (listed ? isBroad(listed) && (flagged || !sameWord(name, 'Stealth')) : flagged && isPower(name)) return name;
    if (other || listed || isPower(name)) return `${name} rank ${ranks}`;
    const own = ability.options.find((one) => abilityNamed(one) === abilityNamed(String(category)));
    if (flagged) return `${name} score ${abilities[own ?? 'INT']} (broad score)`;
    const alike = STANDARD_SKILLS.find((one) =>
      one.name.match(/\w{4,}/g)?.some((word) => name.toLowerCase().split(' ').includes(word.toLowerCase())),
    );
    return own ? `${name} (${own}) rank ${ranks}` : `${alike?.broad ?? above} (${name}) rank ${ranks}`;
  });
}

const readBuilt: SourceReader<Alternity> = (source, { catalogue, settings }) => {
  const { species, faction, computed, durability, ...built } = parsed(sourceSchema, source).data;
  const powers = everySkill(merged(catalogue, CATALOGUE));
  const isPower = (name: string): boolean => powers.some((one) => sameWord(one.name, name.replace(/ rank \d+$/, '')));
  const bonus = (short: string): number =>
    Number(sameWord(species ?? 'human', 'human') && fold(faction ?? '') === FACTIONS[short]);
  const earned = Math.min(MOST.advancement, Math.max(0, built.earnedAP ?? 0, computed?.effectiveAP ?? 0));
  for (const one of ability.options) built.abilities[one] += (built.advancementAbilities?.[one] ?? 0) + bonus(one);
  const skills = skillRows(built, isPower);
  const isFraal = sameWord(species ?? '', 'fraal');
  const isPsionic = isFraal || skills.some(isPower) || Number(durability?.PsionicEnergyMax) > 0;
  const stated = Object.entries(durability ?? {}).filter(([, points]) => typeof points === 'number');
  const rows = [
    ...ability.options.map((one) => `${one} ${built.abilities[one]}`),
    `Profession: ${built.profession?.replace('-', ' ') || 'none'}`,
    `Species: ${species || 'human'}`,
    titleEarnedBy(earned),
    `Advancement ${earned}`,
    `Skill points ${Math.max(0, computed?.availableAP ?? built.availableAP ?? 0)}`,
    ...(isPsionic && !sameWord(built.profession ?? '', 'mindwalker') ? ['talent'] : []),
    ...(isFraal ? ['Telepathy'] : []),
    ...skills,
    ...stated.map(([name, points]) => `Durability;${name.replace(/Max$/, '')} ${points}`),
  ];
  const reader = alternityReader(powers, settings);
  // Gear is free text, so whatever in it is not gear is not understood.
  const gear = [`Weapons;${built.weapons ?? ''}`, `Armour;${built.armor ?? ''}`]
    .flatMap((list) => reader.pieces(list.replaceAll('\n', ';').replace(/;(none|n\/a|ningun[ao])$/i, '')).slice(1))
    .map((one) => (one.rule?.stage === 'gear' ? one : piece<Sheet>(one.text)));
  const plain = (text: string): string => withoutCommands(cleanText(text));
  const read = rows.flatMap((row) => reader.pieces(row)).filter(({ rule }) => rule?.kind !== 'title');
  const pieces = [...read, ...gear, ...built.passed.map((field) => piece<Sheet>(plain(field), {}))];
  return [{ name: plain(built.bio?.name ?? ''), pieces, isWhole: true }];
};

const file = reference('file', 'The JSON that the AAA character builder saves');
const options = { file: file.meta({ ...file.meta(), asked: true }), ...sourceOptions(mechanics) };

const command = actionCommand<typeof options, Alternity>({
  name: 'character import',
  description: 'Make or change an Alternity character from the AAA builder’s file',
  examples: ['/character import file:hero.json'],
  edit: true,
  options,
  ...saving(readBuilt, 'the builder saves it'),
});
export const importCharacter = readingFile(command, LARGEST_FILE_KIB, sourceOfFile);
