import { isPlainCondition } from '#rules/conditions';
import { NOBODY } from '#rules/scene';
import { type Character, characterKey, type Options } from '#rules/state';
import { type Call, omit } from '#table/call';
import type { Card } from '#table/card/card';
import type { Entry } from '#table/journal/entry';
import type { System } from '#table/view/system';
import { speechIn } from '#text';
import type { UpgradeStep } from './step.ts';

/** In format 3, /condition stored conditions such as Stymied as plain labels. This gives them their effects. */
function withKnownConditions(character: Character, { mechanics }: System, settings: Options): Character {
  const effects = character.sheet.effects.map((effect) => {
    const known = isPlainCondition(effect) ? mechanics.conditionNamed?.(effect.name, settings) : undefined;
    return known && known.kind !== 'dodging' ? { ...effect, ...known } : effect;
  });
  return { ...character, sheet: { ...character.sheet, effects } };
}

/** Renames two options of /ask, and drops the old `woke` option of /character delete. */
function upgradeCall<One extends Call>(call: One): One {
  if (call.command === 'character delete') return { ...call, options: omit(call.options, 'woke') };
  if (call.command !== 'ask') return call;
  const { character: ask, 'in-secret': secret, ...options } = call.options;
  return { ...call, options: { ...options, ...(ask && { ask }), ...(secret && { secret }) } };
}

function upgradeEntry(entry: Entry): Entry {
  const { body } = entry;
  if (!body) return entry;
  const { command, options, characterId = NOBODY } = body.call;
  const { fallen, secret, note, npc, hidden } = options;
  // **Clear the fallen** stored the ids of those it deleted, so a replay needs none of its old options.
  if (command === 'character delete' && fallen)
    return { ...entry, body: { ...body, call: { ...body.call, options: {} } } };
  if (command === 'ask' && secret && note) {
    const unspoken = (card: Card): Card => ({ ...card, lines: card.lines.filter((line) => !speechIn(line)) });
    const cards = { card: unspoken(body.card), veiled: body.veiled && unspoken(body.veiled) };
    return { ...entry, sealed: true, body: { ...body, ...cards } };
  }
  const before = body.before?.[characterKey(characterId)] as Character | null | undefined;
  return (npc || hidden) && before?.owner ? { ...entry, conceals: [characterId] } : entry;
}

export const toFormat4: UpgradeStep = {
  format: 4,
  character: withKnownConditions,
  call: upgradeCall,
  entry: upgradeEntry,
  closesUnknownThreads: true,
};
