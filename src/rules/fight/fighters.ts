import { rejoined } from '#rules/acting';
import { type Model, makeCopies } from '#rules/groups';
import type { Fight } from '#rules/order-of-play';
import type { Scene } from '#rules/scene';
import { type Character, isNpc, type Ruleset } from '#rules/state';
import { moveScene } from '#rules/time';
import { withFigures } from '#text/figures';
import { lookUp } from '#text/lookup';
import { groupOf, membersOf, namedAmong, namesIn } from '#text/name-lists';
import { named } from '#text/names';
import { Refusal } from '#text/refusal';

const STOCK = 'Guard';

const COUNTED = /^(\d{1,3})\s*[x×]?\s+(.+)$|^(.+?)\s+[x×]\s*(\d{1,3})$/i;

/** What a number of this name is copied from: a prepared NPC, or what its group was made from, or else a stock guard. */
function modelFor<R extends Ruleset>(scene: Scene<R>, count: number, name: string): Model<R> {
  const npcs = scene.everyone().filter(isNpc);
  const prepared = npcs.filter((one) => !groupOf(one.name));
  const [own] = [
    ...membersOf(prepared, name),
    ...prepared.filter((one) => one.givenName && membersOf([{ name: one.givenName }], name).length > 0),
  ];
  const members = membersOf(npcs, name);
  const keeper = members.find(({ madeFrom }) => madeFrom);
  const model =
    own ?? (keeper?.madeFrom && !named(npcs, name) ? { name: keeper.name, sheet: keeper.madeFrom } : members[0]);
  if (model) return model;
  if (membersOf([{ name: STOCK }], name).length === 0) {
    const advice = `Only guards come from stock, as in ${count} guards. Make any other first, with /character paste or npc:true.`;
    return lookUp(prepared, name, { what: 'NPC', advice, otherwise: npcs });
  }
  if (named(scene.everyone(), STOCK))
    throw new Refusal(`A player’s character is called ${STOCK}. Make the NPCs under another name.`);
  return { name: STOCK, sheet: scene.mechanics.fight.guard(scene.read('clock')) };
}

export function fightersIn<R extends Ruleset>(scene: Scene<R>, typed: string): number[] {
  const ids = new Set<number>();
  const meant = (part: string): Character<R>[] => {
    const members = membersOf(scene.everyone(), part);
    const [, before, after, name = after, count = before] =
      COUNTED.exec(withFigures(part.replace(/^an? /i, '1 '))) ?? [];
    if (members.length > 0) return members;
    if (name && Number(count) > 0) return makeCopies(scene, modelFor(scene, Number(count), name), Number(count));
    const search = { what: 'character here', advice: '“3 guards” makes stock NPCs.' };
    return namedAmong(scene.everyone(), part, (one) => lookUp(scene.everyone(), one, search));
  };
  for (const part of namesIn(scene.everyone(), typed)) for (const { id } of meant(part)) ids.add(id);
  return [...ids];
}

/** Brings a character back, and onto the scene's clock. One who has just paid for this round stays so. */
export function enlist<R extends Ruleset>(scene: Scene<R>, id: number, paidCounts: boolean): Character<R> {
  const who = { ...rejoined(scene, scene.character(id)), cameRound: undefined };
  const clock = scene.read('clock');
  const paid = paidCounts && who.sheet.time === clock + scene.mechanics.roundSeconds;
  scene.put(paid ? who : { ...who, sheet: { ...who.sheet, time: clock } });
  return scene.character(id);
}

/** Those of a fight's members whom a list of names and groups means. */
export function membersNamed<R extends Ruleset>(
  scene: Scene<R>,
  fight: Pick<Fight, 'members'>,
  typed: string,
): Character<R>[] {
  const members = fight.members.map(({ id }) => scene.character(id));
  return namedAmong(members, typed, (name) => lookUp(members, name, { what: 'character in the fight' }));
}

/** Those of the players' characters whom `heroes` names, or without it all who are present. */
export function heroesAmong<R extends Ruleset>(
  characters: readonly Character<R>[],
  heroes: string | undefined,
): Character<R>[] {
  const players = characters.filter((one) => !isNpc(one));
  if (heroes === undefined) return players.filter(({ away }) => !away);
  return namedAmong(players, heroes, (name) =>
    lookUp(players, name, { what: 'player’s character', advice: 'NPCs go in with:.' }),
  );
}

/** Puts a new fight's members on one clock. The players' characters whom `heroes` leaves out stay `apart`. */
export function muster<R extends Ruleset>(
  scene: Scene<R>,
  npcs: string | undefined,
  heroes: string | undefined,
  catchUp: boolean,
): { members: Character<R>[]; apart?: number[] } {
  if (scene.read('fight'))
    throw new Refusal('There is a fight on already. /fight add brings others into it, and /fight end ends it.');
  const players = heroesAmong(scene.everyone(), heroes);
  const others =
    heroes === undefined
      ? []
      : scene
          .everyone()
          .filter((one) => !isNpc(one) && !players.includes(one))
          .map(({ id }) => id);
  if (catchUp) moveScene(scene, Math.max(scene.read('clock'), ...players.map(({ sheet }) => sheet.time)), {}, others);
  const ids = new Set([...players.map(({ id }) => id), ...(npcs ? fightersIn(scene, npcs) : [])]);
  if (ids.size === 0) throw new Refusal('There is nobody to fight. Add with:, such as with:3 guards.');
  const apart = others.filter((id) => !ids.has(id));
  for (const { id, away, sheet } of scene.everyone())
    if (!away && !apart.includes(id) && sheet.time > scene.read('clock')) enlist(scene, id, false);
  return { members: [...ids].map((id) => enlist(scene, id, false)), apart: apart.length > 0 ? apart : undefined };
}
