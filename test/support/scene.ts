// The least game that the shared rules can run on, for testing them one at a time.
import { ageEffects } from '#rules/effects';
import { withDefaultMechanics } from '#rules/mechanics';
import { pool } from '#rules/pools';
import { Scene } from '#rules/scene';

const blank = (time) => ({ time, effects: [], active: [], luck: 0 });

const passing = (type) => (sheet, rounds) => {
  const result = { sheet: { ...sheet, time: sheet.time + rounds * 10 }, events: [{ type, rounds }] };
  ageEffects(result, rounds);
  return result;
};

/** A round is 10 seconds, and a usual rest is 6 rounds. */
export const mechanics = withDefaultMechanics({
  roundSeconds: 10,
  blank,
  fresh: (sheet) => sheet,
  health: ({ down }) => (down ? 'down' : 'unhurt'),
  advance: passing('played'),
  recover: passing('rested'),
  usualRest: ({ rest = 6 }) => rest,
  drop: (sheet) => ({ sheet: { ...sheet, active: [] }, events: [] }),
  pools: [{ ...pool('luck', 'luck', 'point', undefined, () => 5), isFullInCopies: true }],
  fight: { enforcesLostTurns: ({ injuries }) => injuries },
});

export const npc = (id, name, sheet = {}, fields = {}) => ({
  id,
  name,
  owner: null,
  away: false,
  ...fields,
  sheet: { ...blank(0), ...sheet },
});
export const player = (id, name, sheet, fields) => npc(id, name, sheet, { owner: 'ana', ...fields });

export const member = (id, fields = {}) => ({ id, from: 0, to: 0, actions: 1, status: 'up', ...fields });

/** Round 2 of a fight that has three stages. */
export function fightOf(members, fields = {}) {
  const stages = ['first', 'second', 'third'];
  return { entry: 7, round: 2, usual: stages, stages, stage: 0, members, ...fields };
}

/** Runs a rule, with character 1 as the actor unless the intent says otherwise. */
export function resolve(state, rule, intent = {}) {
  return Scene.resolve(
    mechanics,
    rule,
    { clock: 0, gms: [], settings: {}, catalogue: [], fight: null, ...state },
    { userId: 'gm', entry: 9, actorId: 1, targetIds: [], secret: false, choices: {}, reactions: [], ...intent },
    () => 1,
  );
}
