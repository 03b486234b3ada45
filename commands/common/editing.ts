import { named } from '../../src/rules/names.ts';
import { Refusal } from '../../src/rules/refusal.ts';
import { actor, newCharacter, requireFreeName, requirePlayable } from '../../src/table/characters.ts';
import { omit } from '../../src/table/input/call.ts';
import { italic } from '../../src/table/reply/markup.ts';
import type { Outcome } from '../../src/table/reply/outcome.ts';
import type { Character } from '../../src/table/state.ts';
import type { ResultOf, Ruleset } from '../../src/table/system.ts';
import type { Turn } from '../../src/table/turn.ts';
import { undoButton } from './buttons.ts';
import { character, flag, given, newName, text } from './options.ts';
import { eventsOf, standing } from './part.ts';
import { rejoin } from './performer.ts';
import { sections } from './phrases.ts';
import { about, join, sheetView } from './sheets.ts';

function changesGiven({ call }: Pick<Turn, 'call'>): string[] {
  const changes = Object.entries(omit(call.options, 'name', 'character', 'reason', 'dice')).map(
    ([name, value]) => `${name}:${value}`,
  );
  return changes.length > 0 ? [`Set ${changes.join(', ')}.`] : [];
}

export const identityOptions = {
  name: newName('The name. An existing character has the given fields changed').unwrap(),
};
export const npcOptions = {
  npc: flag('GM: an NPC, whose numbers and powers only the GM sees'),
  hidden: flag('GM: an NPC whose name, too, is kept from the players'),
};

/** Creates a character, or revises the one with that whole name. */
export function writeCharacter<R extends Ruleset>(
  turn: Turn<R>,
  options: { name: string; npc?: boolean; hidden?: boolean },
  revise: (sheet: R['sheet']) => ResultOf<R>,
): Outcome {
  const old = named(turn.state.characters, options.name);
  if (old) requirePlayable(turn, old);
  if (options.hidden && options.npc === false)
    throw new Refusal('Only an NPC can be hidden. Leave out hidden: or npc:.');
  const npc = options.hidden || options.npc;
  if (npc && !turn.isGm) throw new Refusal('Only a GM can make an NPC. Leave out npc: and hidden:.');
  const base = old ?? newCharacter(turn, options.name, turn.system.mechanics.blank(turn.state.clock));
  const { sheet, events } = revise(base.sheet);
  const owner = npc === undefined ? base.owner : npc ? null : (base.owner ?? turn.userId);
  const who = { ...base, ...given({ hidden: options.hidden }), owner, sheet };
  if (!old) return join(turn, who);
  turn.save(who);
  return about(
    who,
    sheetView(turn, who, `${who.name}’s sheet is updated`, [
      ...changesGiven(turn),
      ...turn.system.wording.narrate(events),
    ]),
  );
}

export const adjustOptions = {
  character,
  away: flag('Away, so that /time leaves them alone'),
  rename: newName('A new name'),
  reason: text('Why, for the log', 200),
};

export function adjustCharacter<R extends Ruleset>(
  turn: Turn<R>,
  options: { character?: string; away?: boolean; rename?: string; reason?: string },
  adjust: (who: Character<R>) => ResultOf<R>,
): Outcome {
  const old = actor(turn, options.character);
  const changes = changesGiven(turn);
  if (changes.length === 0)
    throw new Refusal('Nothing was given to change. Add the option to set; /help command:character adjust lists them.');
  const name = options.rename ?? old.name;
  if (!named([old], name)) requireFreeName(turn, name);
  const back = options.away === false ? rejoin(turn, old) : old;
  const { sheet, events } = adjust(back);
  const who = { ...back, name, away: options.away ?? old.away, sheet };
  turn.save(who);
  const title = who.away === old.away ? `${name} is adjusted` : `${name} is ${who.away ? 'away' : 'back'}`;
  const story = [
    ...(options.reason ? [italic(options.reason)] : []),
    ...changes,
    ...turn.system.wording.narrate(events),
  ];
  const card = { title, tone: 'info' as const, lines: sections(story, standing(turn, sheet, old.sheet)) };
  return {
    ...about(who, { card, events: eventsOf([{ character: who, sheet, events }]), buttons: [undoButton(turn.number)] }),
    noted: true,
  };
}
