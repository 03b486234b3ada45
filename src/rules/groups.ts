import { clip, fold, groupOf, NAME_LIMIT, named, Refusal, sameName } from '#text';
import type { Health } from './mechanics.ts';
import { isInFight } from './order-of-play.ts';
import type { Scene } from './scene.ts';
import { type Character, isNpc, type Ruleset } from './state.ts';

// Creates and deletes groups of numbered NPCs, such as Guard 1 and Guard 2.

function stemOf({ name, givenName = name }: Pick<Character, 'name' | 'givenName'>): string {
  return clip(groupOf(givenName) ?? givenName, NAME_LIMIT - 4);
}

function groupNamed(scene: Scene, stem: string): Character[] {
  const members = scene.everyone().filter(({ name }) => sameName(groupOf(name) ?? '', stem));
  const stranger = members.find((one) => !isNpc(one));
  if (stranger)
    throw new Refusal(`${stranger.name} is a player’s character, and would count as one of them. Rename one first.`);
  return members;
}

function freeName(scene: Scene, stem: string, reserved: readonly string[] = []): string {
  const taken = new Set([...scene.everyone().map(({ name }) => name), ...reserved].map(fold));
  let number = 1;
  while (taken.has(fold(`${stem} ${number}`))) number++;
  return `${stem} ${number}`;
}

export type Model = Pick<Character, 'name' | 'givenName' | 'sheet' | 'fullPools'>;

function freshSheet(scene: Scene, { sheet, fullPools }: Model): Ruleset['sheet'] {
  const { fresh, pools } = scene.mechanics;
  return pools.reduce((copy, pool) => {
    const full = Math.min(pool.most(copy, scene.read('settings')), fullPools?.[pool.name] ?? 0);
    return full > pool.of(copy) ? pool.holding(copy, full) : copy;
  }, fresh(sheet));
}

/** Remembers an NPC's points from before it spent any, so that later copies of the NPC start with that many. */
export function noteFullPools(scene: Scene): void {
  const pools = scene.mechanics.pools.filter(({ isFullInCopies }) => isFullInCopies);
  for (const { before, now } of scene.changedCharacters()) {
    const spent = pools.filter((pool) => pool.of(now.sheet) < pool.of(before.sheet));
    if (!isNpc(now) || spent.length === 0) continue;
    const fullPools = { ...now.fullPools };
    for (const { name, of } of spent) fullPools[name] = Math.max(fullPools[name] ?? 0, of(before.sheet));
    scene.put({ ...now, fullPools });
  }
}

/** Makes unhurt, numbered copies. A replay reuses their first ids and names, because later entries refer to them. */
export function makeCopies(scene: Scene, model: Model, count: number, hidden?: boolean): Character[] {
  const stem = stemOf(model);
  const hasModelSheet = groupNamed(scene, stem).some(({ madeFrom }) => madeFrom);
  const sheet = freshSheet(scene, model);
  const { made = [], namesInUse = [] } = scene.intent.replay ?? {};
  const reserved = [...namesInUse, ...made.map(({ name }) => name)];
  const returning = made.filter(({ id, name }) => sameName(groupOf(name) ?? '', stem) && !scene.find(id));
  return Array.from({ length: count }, (_, index) => {
    const old = returning[index];
    const name = old && !named(scene.everyone(), old.name) ? old.name : freeName(scene, stem, reserved);
    const madeFrom = index === 0 && !hasModelSheet ? sheet : undefined;
    const copy = { id: old?.id ?? scene.newId(), name, owner: null, away: false, hidden, sheet, madeFrom };
    scene.put(copy);
    return copy;
  });
}

/** Copies the NPC until its group has `count` members. An unnumbered NPC gets a number too. */
export function makeGroup(scene: Scene, model: Character, count: number): void {
  if (!isNpc(model))
    throw new Refusal(`Only an NPC can become a group, and ${model.name} is a player’s. Name one with character:.`);
  const stem = stemOf(model);
  const isNumbered = groupOf(model.givenName ?? model.name) !== undefined;
  const size = groupNamed(scene, stem).filter((member) => member !== model).length + 1;
  if (isNumbered && count <= size)
    throw new Refusal(`The group ${stem} already has ${size}. Give a higher count:, or use /character delete.`);
  if (!isNumbered) scene.put({ ...model, name: freeName(scene, stem), givenName: undefined });
  makeCopies(scene, model, Math.max(0, count - size), model.hidden);
}

/** Deletes the actors. A group's original sheet is stored on one member, and moves to another if that member goes. */
export function deleteActors(scene: Scene): void {
  const { actors } = scene;
  scene.remove(actors);
  for (const { madeFrom, name } of actors) {
    if (!madeFrom) continue;
    const heir = scene.everyone().find((other) => isCopy(other) && groupOf(other.name) === groupOf(name));
    if (heir) scene.put({ ...heir, madeFrom });
  }
}

export function isCopy(one: Pick<Character, 'name' | 'owner'>): boolean {
  return isNpc(one) && groupOf(one.name) !== undefined;
}

/** Whether **Clear the fallen** would delete this character. */
export function isFallen(one: Pick<Character, 'name' | 'owner' | 'cameRound'> & { health: Health }): boolean {
  return isCopy(one) && (one.health === 'down' || one.cameRound === true);
}

/** Carries out **Clear the fallen**. A character is spared if they have since recovered or joined a new fight. */
export function clearFallen(scene: Scene): void {
  const fight = scene.read('fight');
  const isDown = (one: Character): boolean => isFallen({ ...one, health: scene.mechanics.health(one.sheet) });
  const spared = scene.actors.filter((one) => isInFight(fight, one.id) || !isDown(one));
  if (spared.length === scene.actors.length)
    throw new Refusal('None of them is still down and in the game, so nobody was deleted.');
  scene.leaveOut(spared);
  deleteActors(scene);
}

/** Clears `cameRound` on anyone who acts or is targeted, so that **Clear the fallen** will not delete them. */
export function spareThoseNamed(scene: Scene): void {
  for (const who of [...scene.actors, ...scene.targets])
    if (who.cameRound && scene.find(who.id)) scene.put({ ...who, cameRound: undefined });
}
