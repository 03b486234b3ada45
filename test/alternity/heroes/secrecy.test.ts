/** @module-tag slow */
// An NPC's benefits are the GM's secret, and /odds counts the same benefits as the roll.

import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { PROFESSIONS, SPECIES } from '#rules/alternity/sheet';
import { alternityGame, openGame, playedOnce } from '#test/support/table.ts';

const NAMES = /weren|t’sa|free agent|dodge|deduce|resolve|martial|blade|combat armor|hide/i;

/** Ana's Ilse, and the GM's Guard, who has these benefits. */
function facing(...lines) {
  return playedOnce(() => {
    const game = alternityGame();
    game.play(
      '@ana /character alternity name:Ilse constitution:20',
      '@ana /skill name:bluff rank:2',
      '@ana /skill name:pistol rank:2',
      '@ana /weapon name:9mm charge pistol',
      '@ana /power alternity name:Suggest rank:2',
      ...lines,
    );
    return game;
  });
}

const guard = (profession, species, pick, rank) =>
  facing(
    `/character alternity name:Guard will:10 profession:${profession}`,
    `/character adjust species:${species} profession-pick:${pick}`,
    ...['dodge', 'deduce', 'Resolve-mental', 'blade'].map((name) => `/skill name:${name} rank:${rank}`),
  );
const [plain, gifted] = [guard('none', 'human', 'none', 1), guard('free-agent', 'weren', 'Will', 4)];

/** Everything in a reply but the ids of its buttons and the stamps of its entry. */
const seen = (messages) =>
  messages.map(({ card, events, buttons }) => ({ card, events, labels: buttons.map(({ label }) => label) }));
const logOf = ({ play }, user, { reply }) => play(`${user} /log entry:${reply.entry}`);

describe.each([
  ['a shot', 'attack', 'weapon:9mm charge pistol', /dodge rank/],
  ['a punch', 'attack', 'weapon:Unarmed', /blade rank/],
  ['a bluff', 'check', 'skill:bluff', /deduce rank/],
  ['a power', 'activate', 'power:Suggest', /Free Agent.*Resolve/],
])('%s at an NPC', (_, command, options, names) => {
  test('looks the same to the player, whatever benefits the NPC has', () => {
    const [one, other] = [plain(), gifted()].map((game) => {
      const odds = game.play(`@ana /odds ${options} target:Guard`);
      const roll = game.play(`@ana /${command} ${options} target:Guard dice:20`);
      return [odds, roll, logOf(game, '@ana', roll), logOf(game, '@ben', roll)].map(({ reply }) =>
        seen(reply.messages),
      );
    });
    expect(other).toEqual(one);
  });

  test('names them to the GM', () => {
    const game = gifted();
    expect(game.play(`/odds ${options} target:Guard character:Ilse`).text).toMatch(names);
    expect(logOf(game, '@gm', game.play(`@ana /${command} ${options} target:Guard`)).text).toMatch(names);
  });
});

function expectOnlyGmSees(game, result, names) {
  const open = result.reply.messages.filter((message) => !message.private);
  const logs = ['@ana', '@ben'].flatMap((user) => logOf(game, user, result).reply.messages);
  expect(JSON.stringify(seen([...open, ...logs]))).not.toMatch(NAMES);
  for (const name of names) expect(logOf(game, '@gm', result).text).toContain(name);
}

test('a hit on an NPC names its hide and its combat armor only to the GM', () => {
  const game = gifted();
  game.play('/character alternity name:Guard armour:CF long coat', '/skill name:combat armor rank:2');
  const hit = game.play('/attack target:Guard character:Ilse weapon:9mm charge pistol dice:9 4 1 1');
  expectOnlyGmSees(game, hit, ['Weren', 'combat armor']);
});

test('an NPC’s claws, and its second Last Resort, are named only to the GM', () => {
  const game = gifted();
  game.play('/award amount:2 of:last-resort character:Guard', '/attack target:Ilse character:Guard dice:19 1');
  expectOnlyGmSees(game, game.play('press Last Resort', 'press Last Resort'), ['Weren', 'Free Agent']);
});

test('a t’sa NPC’s reflexes are named only to the GM', () => {
  const game = plain();
  game.play('/character adjust species:tsa');
  expectOnlyGmSees(game, game.play('/fight start with:Guard'), ['T’sa']);
});

describe('an NPC’s Amazing punch', () => {
  function punched(rank, dice) {
    const game = plain();
    game.play(`/skill name:power martial arts rank:${rank}`);
    return [game, game.play(`/attack target:Ilse character:Guard weapon:Unarmed dice:${dice}`)];
  }

  test('names power martial arts only to the GM', () =>
    expectOnlyGmSees(...punched(6, '1 2 5 1'), ['attacker’s power martial arts']));

  test('does not show the player how many steps it adds to staying up', () => {
    // The damage is the same, and the roll to stay up is at +3 or +4.
    const [one, other] = [punched(6, '1 2 2 1'), punched(9, '1 1 2 1')].map(([game, result]) => [
      seen(result.reply.messages.filter((message) => !message.private)),
      seen(logOf(game, '@ana', result).reply.messages),
    ]);
    expect(other).toEqual(one);
  });
});

test('/odds gives the score and the step of the roll, whatever the benefits', () => {
  const SKILLS = ['rifle', 'juryrig', 'intuition', 'treatment', 'first aid', 'command', 'bluff', 'power martial arts'];
  const PICKS = { 'combat-spec': 'rifle', 'free-agent': 'Will', 'tech-op': 'Technical Science' };
  const ROLLS = { check: 'skill:', attack: 'weapon:', activate: 'power:' };
  const start = gifted();
  start.play('@ana /weapon name:Laser rifle');
  const saved = start.save();
  const hero = fc.record({
    species: fc.constantFrom('human', 'human', ...SPECIES),
    profession: fc.constantFrom(...Object.keys(PICKS), ...PROFESSIONS),
    skill: fc.constantFrom(...SKILLS),
    rank: fc.integer({ min: 1, max: 12 }),
    picksPower: fc.boolean(),
    steps: fc.integer({ min: -1, max: 3 }),
  });
  const holds = ({ species, profession, skill, rank, picksPower, steps }) => {
    const { play } = openGame(saved);
    const pick = { human: picksPower ? 'Suggest' : skill, fraal: 'Suggest' }[species] ?? 'none';
    play(
      `/character alternity name:Ilse profession:${profession} max-pp:10`,
      `@ana /skill name:${skill} rank:${rank}`,
      `@ana /character adjust species:${species} species-pick:${pick} profession-pick:${PICKS[profession] ?? 'none'} pp:10`,
    );
    const uses = {
      check: skill === 'bluff' || skill === 'command' ? `${skill} target:Guard` : skill,
      attack: `${skill === 'rifle' ? 'Laser rifle' : 'Unarmed'} target:Guard`,
      activate: 'Suggest target:Guard',
    };
    for (const [command, option] of Object.entries(ROLLS)) {
      const options = `${option}${uses[command]} steps:${steps} character:Ilse`;
      const [, score, step] = play(`/odds ${options}`)
        .text.replaceAll('−', '-')
        .match(/Score (\d+)\S*,? step (\S+)/);
      const [roll] = play(`/${command} ${options}`).events;
      expect([roll.score, roll.step], options).toEqual([Number(score), Number(step)]);
      play('/undo');
    }
  };
  fc.assert(fc.property(hero, holds), { seed: 7, numRuns: process.env.FUZZ ? 300 : 6 });
});
