// `/award` and `/spend`. Each game has its own pools of points, and so its own pair of these commands.

import { undoButton } from '#commands/lib/buttons';
import { COMMANDS } from '#commands/lib/declarations';
import { character, choice, inRole, nameList, text, whole } from '#commands/lib/options';
import { infoCard, noteLines, plural, shift, warningCard } from '#commands/lib/phrases';
import { playableGroups } from '#commands/lib/suggestions';
import { MOST_HELD, type Pool, poolNamed } from '#rules/pools';
import { idsOf, isNpc, type Ruleset } from '#rules/state';
import { actionCommand, button, type GameCommand, groupAim, namesActor, sections } from '#table';
import { bold, capital, listNames, Refusal } from '#text';

const note = inRole('note', text('What for, for the log', 200));

/** `earned` says what else the award has brought a sheet, if anything. Its player is then pinged. */
export function awardCommand<R extends Ruleset>(
  pools: readonly Pool<R['sheet']>[],
  usual: string,
  earned?: (sheet: R['sheet'], before: R['sheet']) => string | undefined,
): GameCommand<R> {
  const poolNames = pools.map(({ name }) => name);
  const options = {
    amount: whole('How many', 0, MOST_HELD).unwrap(),
    of: choice('What (default: Possibilities in Torg, skill points in Alternity)', poolNames),
    character: nameList('actor', 'Who, or names with commas (default: every player’s character)', playableGroups),
    note,
  };
  return actionCommand<typeof options, R>({
    ...COMMANDS.award,
    description: 'Give Possibilities, skill points or Last Resort points',
    examples: ['/award amount:3 note:For saving the village'],
    gmOnly: true,
    options,
    aim(caller) {
      if (namesActor(caller)) return groupAim(caller);
      const actorIds = idsOf(caller.view.characters.filter((one) => !isNpc(one)));
      if (actorIds[0] === undefined) throw new Refusal('No player has a character yet. Name an NPC with character:.');
      return { actorId: actorIds[0], actorIds };
    },
    // An amount of 0 is for /fix, which takes an award back with it and leaves what has been bought since.
    check({ call }, { choices }) {
      if (choices.amount === 0 && !call.gmOptions)
        throw new Refusal('An award of 0 gives nothing. To take an award back, use /fix amount:0 with its entry:.');
    },
    resolve(scene, { choices: { amount, of = usual } }) {
      if (amount === 0) return;
      const pool = poolNamed(pools, of);
      const settings = scene.read('settings');
      const room = scene.actors.filter(({ sheet }) => pool.of(sheet) < pool.most(sheet, settings));
      if (room.length === 0)
        throw new Refusal(`${listNames(scene.actors)} can hold no more ${pool.many}. /character show has the sheet.`);
      for (const who of room) {
        const given = Math.min(amount, pool.most(who.sheet, settings) - pool.of(who.sheet));
        const sheet = pool.holding(who.sheet, pool.of(who.sheet) + given);
        scene.put({ ...who, sheet: pool.awarded?.(sheet, given, settings) ?? sheet });
      }
    },
    tell({ choices: { amount, of = usual, note }, actors, before }, { entry }) {
      const pool = poolNamed(pools, of);
      const told = actors.flatMap(({ id, name, owner, sheet }) => {
        const old = before.characters.find((one) => one.id === id)?.sheet;
        if (!sheet || !old) return [];
        const short = pool.of(sheet) < pool.of(old) + amount ? ', the most that they can hold' : '';
        const line = `${bold(name)} ${shift(pool.of(sheet), pool.of(old))}${short}`;
        const more = earned?.(sheet, old);
        return more ? { line: `${line}. ${more}`, pinged: owner } : { line };
      });
      if (amount === 0) return warningCard(`An award of ${pool.many} is taken back`);
      const lines = told.map(({ line }) => line);
      const title = `An award of ${plural(amount, pool.one, pool.many)}`;
      const manner = { gmOnly: true, place: 'more', purpose: 'take-back' } as const;
      return {
        card: { title, tone: 'success', lines: sections(noteLines(note), lines) },
        buttons: [undoButton(entry), button('Take back only the award', COMMANDS.fix, { entry, amount: '0' }, manner)],
        pings: told.flatMap(({ pinged }) => pinged || []),
      };
    },
  });
}

export function spendCommand<R extends Ruleset>(pools: readonly Pool<R['sheet']>[], usual: string): GameCommand<R> {
  const poolNames = pools.map(({ name }) => name);
  const options = {
    amount: whole('How many (default 1)', 1, MOST_HELD),
    of: choice('What (default: Possibilities in Torg, Last Resort points in Alternity)', poolNames),
    character,
    note,
  };
  return actionCommand<typeof options, R>({
    ...COMMANDS.spend,
    description: 'Spend points on something that the bot does not run',
    examples: ['/spend note:To find the clue'],
    options,
    resolve(scene, { choices: { amount = 1, of = usual } }) {
      const who = scene.actor;
      const pool = poolNamed(pools, of);
      const held = pool.of(who.sheet);
      const advice = 'Spend fewer, or ask the GM to /award some.';
      if (held < amount) throw new Refusal(`${who.name} has ${plural(held, pool.one, pool.many)}. ${advice}`);
      scene.put({ ...who, sheet: pool.holding(who.sheet, held - amount) });
    },
    tell({ choices: { amount = 1, of = usual, note }, own: { character: who, before } }, { entry }) {
      const pool = poolNamed(pools, of);
      const left = `${capital(pool.many)} ${shift(pool.of(who.sheet), pool.of(before))}`;
      const title = `${who.name} spends ${plural(amount, pool.one, pool.many)}`;
      return { ...infoCard(title, ...noteLines(note), left), buttons: [undoButton(entry)] };
    },
  });
}
