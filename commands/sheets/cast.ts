import { undoButton } from '#commands/lib/buttons';
import { aimSheet, mayBeNpc, type Whose } from '#commands/lib/editing';
import { plural } from '#commands/lib/phrases';
import { joinsTheGame } from '#commands/lib/sheets';
import { GameFull } from '#rules/scene';
import { CHARACTER_LIMIT, firstIdIn, isNpc } from '#rules/state';
import { type ActionView, type Caller, type CardContext, type Content, Stale } from '#table';
import { bold, haveDistinctNames, named } from '#text';
import { refuse } from './pieces.ts';

// A paste of several stat blocks is one entry, so that one **Save** makes the whole cast and one /undo removes it.

/** Finds whom each block is for. A pressed **Save** holds the ids of the old characters that its preview was about. */
export function aimCast(caller: Caller, names: readonly string[], whose: Whose): number[] {
  const { call, view } = caller;
  if (names.includes('')) refuse('One of these stat blocks has no name. Put one on a line above it.');
  if (names.length > CHARACTER_LIMIT) throw new GameFull();
  if (!haveDistinctNames(names.map((name) => ({ name })))) refuse('Two of these blocks have one name. Rename either.');
  let nextId = firstIdIn(caller.number);
  const ids = names.map((name) => {
    const characterId = call.characterIds?.find((id) => id === named(view.known, name)?.id);
    const { actorId } = aimSheet({ ...caller, call: { ...call, characterId } }, { ...whose, name }, false);
    return actorId === firstIdIn(caller.number) ? nextId++ : actorId;
  });
  if (call.confirmed && call.characterIds?.some((id) => !ids.includes(id)))
    throw new Stale('That button is stale: one of its characters has been renamed or deleted. Paste the text again.');
  // An NPC's block that happens to have a hero's name must not be written onto the hero's open sheet.
  const old = view.characters.filter(({ id }) => ids.includes(id));
  const hero = old.find((one) => !isNpc(one));
  if (hero && (old.some(isNpc) || whose.hidden || whose.npc || ids.some((id) => mayBeNpc(caller, id, whose))))
    refuse(`${hero.name} is a player’s character, and the others are NPCs. Rename that block, or paste it apart.`);
  return ids;
}

export function castCard({ characters, actors, before }: ActionView, { entry }: CardContext): Content {
  const saved = characters.filter(({ id }) => actors.some((one) => one.id === id));
  const lines = saved.map((one) => {
    const isOld = before.known.some(({ id }) => id === one.id);
    return `${bold(one.name)} ${isOld ? 'is updated' : joinsTheGame(one)}.`;
  });
  const title = `${plural(lines.length, 'sheet')} saved`;
  return { card: { title, tone: 'info', lines }, buttons: [undoButton(entry)] };
}
