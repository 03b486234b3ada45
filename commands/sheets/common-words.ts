import { FIGURES, GAP } from './figures.ts';
import { type Rule, spelt } from './scan.ts';

// Parsing rules that both games share: a sheet's name, its headings, and text to ignore.

/** The order in which the parts of a pasted sheet are read. */
export const STAGES = { attributes: 0, kind: 1, skills: 2, powers: 3, gear: 4, unsaid: 5, derived: 6 };

const LABELLED = String.raw`\s?[:=]\s?`;

function listed(...lists: string[]): [string, string][] {
  return spelt(...lists.flatMap((list) => list.split(', ')));
}

export function commonRules<Sheet>(): Rule<Sheet>[] {
  return [
    {
      kind: 'name',
      names: spelt('name', 'hero’s name', 'hero name', 'character', 'character name', 'character’s name'),
      pattern: `${LABELLED};?`,
      prose: 'item',
    },
    {
      kind: 'heading',
      names: listed(
        'attributes, abilities, ability scores, stats, statistics, game data, character sheet, hero sheet, skills, additional skills, free skills',
        'powers, psionic powers, psionic skills, psionics, groups, power groups, weapons, attacks, defenses, gear, equipment, natural tools, armor',
      ),
      pattern: String.raw`(?:\s?:|\s?(?=;|$))`,
    },
    {
      names: listed(
        'description, background, notes, note, quote, personality, motivation, attitude, traits, character traits, appearance, history, goal',
        'perks, flaws, contacts, enemies, allegiance, concept, moral attitude, special abilities, mutations, cybertech, spells, miracles',
      ),
      pattern: String.raw`${LABELLED}(?!\d)`,
      prose: 'line',
    },
    {
      names: listed(
        'player, player’s name, gender, sex, career, hair, eyes, home cosm, cosm, template, tag skill, reaction score, credits, money, cash',
      ),
      pattern: LABELLED,
      prose: 'item',
    },
    {
      names: listed(
        'age, ammo, ammunition, clip, speed value, height, weight, level, credits, page',
        'sprint, run, walk, glide, fly, easy swim',
      ),
      pattern: String.raw`\s?:?\s?\d[\d.']*(?:\s?(?:c?m|kg|lbs?|years)\b)?`,
    },
    {
      names: spelt('move', 'movement', 'movement rates', 'combat movement rates'),
      pattern: String.raw`\s?:?(?:[\s,;/]{0,3}(?:sprint|run|walk|easy swim|swim|glide|fly|crawl|climb|jump)${GAP}:?\s?\d{1,4}){1,9}`,
    },
    { names: spelt('move'), pattern: FIGURES },
    // Ignores the lines of a pasted psibot card that describe the character's present state.
    {
      pattern:
        '[▸◦⚠][^;]{0,300}|Played by [^;]{1,110}|An NPC(?=;|$)|No powers yet[^;]{0,80}|(?:Standing order:|Checks are at step)[^;]{0,300}',
    },
    {
      pattern: String.raw`(?:(?:physical |mental |all )?shock|stun|wounds|mortal|fatigue) [▰▱]*\s?\d+ of \d+|Penalty -?\d+|Marked [KO](?: and O)?\b`,
    },
    { names: spelt('unhurt', 'unconscious', 'dead', 'dying', 'wounded', 'heavily wounded', 'mortally wounded') },
  ];
}
