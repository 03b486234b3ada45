/** Format 2 wrote a roll's purpose in English. Each rule turns one kind of phrase into its id, and they apply in order. */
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
