import { withFigures } from '../../text/figures.ts';
import { lookUp } from '../../text/lookup.ts';
import { membersOf, namedAmong, namesIn } from '../../text/name-lists.ts';
import type { Named } from '../../text/names.ts';
import { named } from '../../text/names.ts';
import { Refusal } from '../../text/refusal.ts';
import { rejoined } from '../acting.ts';
import { makeGroup } from '../groups.ts';
import type { Scene } from '../scene.ts';
import type { Character, Ruleset } from '../state.ts';
import { isNpc } from '../state.ts';
import { moveScene } from '../time.ts';
import { memberOf } from './turns.ts';

const STOCK = 'Guard';

const COUNTED = /^(\d{1,3})\s*[x×]?\s+(.+)$|^(.+?)\s+[x×]\s*(\d{1,3})$/i;

/** So many of that NPC who are on their feet, with more made if need be. Guards are made from stock. */
function npcsByCount<R extends Ruleset>(
  scene: Scene<R>,
  count: number,
  name: string,
  taken: ReadonlySet<number>,
): Character<R>[] {
  const { mechanics } = scene;
  const npcs = scene.everyone().filter(isNpc);
  const known = membersOf(npcs, name);
  const isStock = known.length === 0 && membersOf([{ name: STOCK }], name).length > 0;
  if (isStock && named(scene.everyone(), STOCK))
    throw new Refusal(`A player’s character is called ${STOCK}. Make the NPCs under another name.`);
  const advice = `Only guards come from stock, as in ${count} guards. Make any other first, with /character and npc:true.`;
  const model = isStock
    ? scene.create({ name: STOCK, owner: null, away: false, sheet: mechanics.fight.guard(scene.read('clock')) })
    : (known[0] ?? lookUp(npcs, name, { what: 'NPC', advice }));
  const members = known.length > 0 ? known : [model];
  const isFree = ({ id, sheet }: Character<R>): boolean =>
    mechanics.health(sheet) !== 'down' && !memberOf(scene, id) && !taken.has(id);
  const short = count - members.filter(isFree).length;
  return (short > 0 ? makeGroup(scene, model, members.length + short) : members).filter(isFree).slice(0, count);
}

export function fightersIn<R extends Ruleset>(scene: Scene<R>, typed: string): number[] {
  const ids = new Set<number>();
  const meant = (part: string): Character<R>[] => {
    const members = membersOf(scene.everyone(), part);
    const [, before, after, name = after, count = before] =
      COUNTED.exec(withFigures(part.replace(/^an? /i, '1 '))) ?? [];
    if (members.length > 0) return members;
    if (name && Number(count) > 0) return npcsByCount(scene, Number(count), name, ids);
    const search = { what: 'character here', advice: '“3 guards” makes stock NPCs.' };
    return namedAmong(scene.everyone(), part, (one) => lookUp(scene.everyone(), one, search));
  };
  for (const part of namesIn(scene.everyone(), typed)) for (const { id } of meant(part)) ids.add(id);
  return [...ids];
}

/** Brings a character back, and onto the scene's clock. One who has just paid for this round stays so. */
export function enlist<R extends Ruleset>(scene: Scene<R>, id: number, paidCounts: boolean): Character<R> {
  const who = rejoined(scene, scene.character(id));
  const clock = scene.read('clock');
  const paid = paidCounts && who.sheet.time === clock + scene.mechanics.roundSeconds;
  scene.put(paid ? who : { ...who, sheet: { ...who.sheet, time: clock } });
  return scene.character(id);
}

export function inFight<One extends Named>(members: readonly One[]): (name: string) => One {
  return (name) => lookUp(members, name, { what: 'character in the fight' });
}

/** Puts everyone on one clock, and returns the members of a new fight: every player's character, and the NPCs named. */
export function muster<R extends Ruleset>(scene: Scene<R>, npcs: string | undefined, catchUp: boolean): Character<R>[] {
  if (scene.read('fight'))
    throw new Refusal('There is a fight on already. /fight add brings others into it, and /fight end ends it.');
  const players = scene.everyone().filter((one) => !isNpc(one) && !one.away);
  if (catchUp) moveScene(scene, Math.max(scene.read('clock'), ...players.map(({ sheet }) => sheet.time)));
  const ids = new Set([...players.map(({ id }) => id), ...(npcs ? fightersIn(scene, npcs) : [])]);
  if (ids.size === 0) throw new Refusal('There is nobody to fight. Add with:, such as with:3 guards.');
  for (const { id, away, sheet } of scene.everyone())
    if (!away && sheet.time > scene.read('clock')) enlist(scene, id, false);
  return [...ids].map((id) => enlist(scene, id, false));
}
