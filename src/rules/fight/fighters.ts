import { rejoined } from '#rules/acting';
import { type Model, makeCopies } from '#rules/groups';
import type { Fight } from '#rules/order-of-play';
import type { Scene } from '#rules/scene';
import { type Character, idsOf, isNpc } from '#rules/state';
import { moveScene } from '#rules/time';
import { groupOf, lookUp, membersOf, named, namedAmong, namesIn, Refusal, withFigures } from '#text';

const STOCK = 'Guard';

const COUNT_THEN_NAME = /^(?<count>\d{1,3})\s*[x×]?\s+(?<name>.+)$/i;
const NAME_THEN_COUNT = /^(?<name>.+?)\s+[x×]\s*(?<count>\d{1,3})$/i;

/** For `3 Thug`, finds an NPC named Thug, or else a group of Thugs. Only Guard has a built-in sheet to fall back on. */
function modelFor(scene: Scene, count: number, name: string): Model {
  const npcs = scene.everyone().filter(isNpc);
  const prepared = npcs.filter((one) => !groupOf(one.name));
  const original =
    membersOf(prepared, name)[0] ??
    prepared.find(({ givenName }) => givenName && membersOf([{ name: givenName }], name).length > 0);
  if (original) return original;
  const members = membersOf(npcs, name);
  const keeper = members.find(({ madeFrom }) => madeFrom);
  if (keeper?.madeFrom && !named(npcs, name)) return { name: keeper.name, sheet: keeper.madeFrom };
  if (members[0]) return members[0];
  if (membersOf([{ name: STOCK }], name).length === 0) {
    const advice = `Only guards come from stock, as in ${count} guards. Make any other first, with /character paste or npc:true.`;
    return lookUp(prepared, name, { what: 'NPC', advice, otherwise: npcs });
  }
  if (named(scene.everyone(), STOCK))
    throw new Refusal(`A player’s character is called ${STOCK}. Make the NPCs under another name.`);
  return { name: STOCK, sheet: scene.mechanics.fight.guard(scene.read('clock')) };
}

export function fightersIn(scene: Scene, typed: string): number[] {
  const meant = (part: string): Character[] => {
    const members = membersOf(scene.everyone(), part);
    if (members.length > 0) return members;
    const inFigures = withFigures(part.replace(/^an? /i, '1 '));
    const { name, count } = (COUNT_THEN_NAME.exec(inFigures) ?? NAME_THEN_COUNT.exec(inFigures))?.groups ?? {};
    if (name && Number(count) > 0) return makeCopies(scene, modelFor(scene, Number(count), name), Number(count));
    const search = { what: 'character here', advice: '“3 guards” makes stock NPCs.' };
    return namedAmong(scene.everyone(), part, (one) => lookUp(scene.everyone(), one, search));
  };
  return [...new Set(idsOf(namesIn(scene.everyone(), typed).flatMap(meant)))];
}

/**
 * Brings a character into the fight, and sets their own clock to the game's. A clock that is one round ahead means that
 * this round's upkeep is paid. With `paidCounts`, such a clock is left alone.
 */
export function enlist(scene: Scene, id: number, paidCounts: boolean): Character {
  const who = { ...rejoined(scene, scene.character(id)), cameRound: undefined };
  const clock = scene.read('clock');
  const paid = paidCounts && who.sheet.time === clock + scene.mechanics.roundSeconds;
  scene.put(paid ? who : { ...who, sheet: { ...who.sheet, time: clock } });
  return scene.character(id);
}

export function membersNamed(scene: Scene, fight: Pick<Fight, 'members'>, typed: string): Character[] {
  const members = fight.members.map(({ id }) => scene.character(id));
  return namedAmong(members, typed, (name) => lookUp(members, name, { what: 'character in the fight' }));
}

/** The players' characters named in `heroes`. The default is all who are not away. */
export function heroesAmong(characters: readonly Character[], heroes: string | undefined): Character[] {
  const players = characters.filter((one) => !isNpc(one));
  if (heroes === undefined) return players.filter(({ away }) => !away);
  const search = { what: 'player’s character', advice: 'NPCs go in with:.' };
  return namedAmong(players, heroes, (name) => lookUp(players, name, search));
}

/** `apart` holds the ids of the heroes who sit the fight out. */
type Muster = { members: Character[]; apart?: number[] };

/** Picks a new fight's members and sets their clocks to the game's. */
export function muster(scene: Scene, npcs: string | undefined, heroes: string | undefined, catchUp: boolean): Muster {
  if (scene.read('fight'))
    throw new Refusal('There is a fight on already. /fight add brings others into it, and /fight end ends it.');
  const players = heroesAmong(scene.everyone(), heroes);
  const isLeftOut = (who: Character): boolean => heroes !== undefined && !isNpc(who) && !players.includes(who);
  const leftOut = idsOf(scene.everyone().filter(isLeftOut));
  if (catchUp) moveScene(scene, Math.max(scene.read('clock'), ...players.map(({ sheet }) => sheet.time)), {}, leftOut);
  const ids = new Set([...idsOf(players), ...(npcs ? fightersIn(scene, npcs) : [])]);
  if (ids.size === 0) throw new Refusal('There is nobody to fight. Add with:, such as with:3 guards.');
  const apart = leftOut.filter((id) => !ids.has(id));
  for (const { id, away, sheet } of scene.everyone())
    if (!away && !apart.includes(id) && sheet.time > scene.read('clock')) enlist(scene, id, false);
  return { members: [...ids].map((id) => enlist(scene, id, false)), apart: apart.length > 0 ? apart : undefined };
}
