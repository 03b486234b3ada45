import { readable } from '../../src/table/characters.ts';
import { gameCommand } from '../../src/table/input/command.ts';
import { formatSpan } from '../../src/table/input/span.ts';
import type { Card } from '../../src/table/reply/card.ts';
import { bold } from '../../src/table/reply/markup.ts';
import { newcomerButtons } from '../../src/table/reply/prompts.ts';
import { type Character, isHidden, isNpc } from '../../src/table/state.ts';
import type { TargetNamer } from '../../src/table/system.ts';
import type { Turn } from '../../src/table/turn.ts';
import { pinned } from '../common/buttons.ts';
import { text } from '../common/options.ts';
import { roundsPlayed, standing } from '../common/part.ts';
import { duration, joined, sections } from '../common/phrases.ts';
import { subject } from '../common/sheets.ts';
import { forReader } from '../common/suggestions.ts';

function placeInScene(turn: Turn, { away, actedAt, sheet }: Character): string {
  const { roundSeconds } = turn.system.mechanics;
  const ahead = (sheet.time - turn.state.clock) / roundSeconds;
  if (away) return 'away';
  if (ahead > 1) return `${duration(ahead, roundSeconds)} ahead`;
  return ahead === 1 || actedAt === turn.state.clock ? 'has acted' : 'yet to act';
}

/** Only cards that are never journalled name a target: /forget-me could not find the name in another character's entries. */
function targetNamer({ state }: Turn, forGm: boolean): TargetNamer {
  return ({ target, covert }) => {
    const character = state.characters.find(({ id }) => id === target);
    return character && (forGm || !(covert || isHidden(character))) ? character.name : undefined;
  };
}

export function partyCard(turn: Turn, characters: readonly Character[], { forGm }: { forGm: boolean }): Card {
  const nameOf = targetNamer(turn, forGm);
  const { clock } = turn.state;
  const blocks = characters.map((character) => {
    const heading = joined(
      bold(character.name),
      isNpc(character) && (character.hidden ? 'hidden NPC' : 'NPC'),
      placeInScene(turn, character),
    );
    return [[heading, ...standing(turn, character.sheet, undefined, nameOf)].join('\n')];
  });
  return {
    title: `${roundsPlayed(turn, clock)} · the party`,
    tone: 'info',
    lines: blocks.length > 0 ? sections(...blocks) : ['Nobody has a character yet. /character sample makes one.'],
    footer: `${turn.system.title} · ${formatSpan(clock)} of game time`,
  };
}

export const status = gameCommand({
  name: 'status',
  description: 'See the party, or one character, at a glance',
  examples: ['/status', '/status character:Mara'],
  options: { character: text('One character (default: the party)') },
  suggest: forReader,
  run(turn, options) {
    if (options.character === undefined) {
      const party = readable(turn);
      return {
        card: partyCard(turn, party, { forGm: turn.isGm }),
        buttons: party.length === 0 ? newcomerButtons(turn.system) : [],
        private: turn.isGm,
      };
    }
    const who = subject(turn, options.character);
    const { condition, upcoming, nextSteps } = turn.system.wording;
    const lines = [...condition(who.sheet), ...upcoming(who.sheet, turn.settings, targetNamer(turn, turn.isGm))];
    const card: Card = {
      title: joined(who.name, placeInScene(turn, who)),
      tone: 'info',
      lines,
      footer: roundsPlayed(turn, who.sheet.time),
    };
    return { card, buttons: pinned(who, nextSteps(who.sheet)), private: turn.isGm };
  },
});
