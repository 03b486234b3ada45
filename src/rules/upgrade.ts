/** Format 2 stored a roll's purpose as an English phrase. These replacements, in order, turn a phrase into an id. */
const PHRASES: [RegExp, string][] = [
  [/^hours of .*/, 'hours'],
  [/^(situation) of |^(hit) in /, '$1$2:'],
  [/^(possibility|card) on /, '$1-die:'],
  [/ in round (\d+)$/, '@$1'],
  [/round (\d+)$/, 'upkeep@$1'],
  [/^(armour(?: \d+)?) in (layer(?: \d+)?)$/, '$2:$1'],
  [/ (\d+)/g, '#$1'],
  [/\bthe /, ''],
  [/ /g, '-'],
];

export function upgradePurpose(purpose: string): string {
  return PHRASES.reduce((id, [phrase, replacement]) => id.replace(phrase, replacement), purpose);
}
