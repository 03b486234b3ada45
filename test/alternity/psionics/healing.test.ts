import { expect, test } from 'vitest';
import { alternityGame } from '#test/support/table.ts';

function healer(power, ...lines) {
  const game = alternityGame();
  game.play(`@ana /power alternity name:${power}`, ...lines);
  return game;
}

test.each([
  ['Rejuvenate rank:12', 'Rejuvenate target:Ilse, Kell', /on Kell or Ilse, .* target:, or pick another use:\.$/],
  ['Mend discipline:Biokinesis rank:2 restore:1w', 'Mend target:Kell', /on Kell, .* target:\.$/],
])('%s refuses unhurt patients by name, and suggests another use only if it has one', (power, attempt, reason) =>
  expect(healer(power).refuse(`@ana /activate power:${attempt}`)).toMatch(reason),
);

test.each([
  ['both are hurt', 2],
  ['only one is hurt', 0],
])('Rejuvenate treats its user and another together when %s', (_, stun) => {
  const { play } = healer('Rejuvenate rank:12', '@ana /character adjust stun:2', `@ben /character adjust stun:${stun}`);
  expect(play('@ana /activate power:Rejuvenate target:Ilse, Kell dice:15').characters).toMatchObject({
    Ilse: { stun: 0 },
    Kell: { stun: 0 },
  });
});

test('Transfer Damage may be rolled with no patient named', () =>
  expect(healer('Transfer Damage rank:2').play('@ana /activate power:Transfer Damage dice:9').text).toMatch(
    /^Ordinary/,
  ));

test('a doubled Heal that finds no mortal damage on an NPC tires nobody', () => {
  const { play } = healer('Heal rank:12', '/damage character:Guard amount:6s');
  play('@ana /activate power:Heal use:double target:Guard dice:15');
  expect(play('/status').characters).toMatchObject({ Ilse: { pp: 9, fatigue: 0 }, Guard: { fatigue: 0 } });
});

test.each([
  ['Ilse', 'Guard', { Ilse: { wounds: 1 }, Kell: { wounds: 3 } }],
  ['Kell', 'Guard, Kell', { Ilse: { wounds: 3 }, Kell: { wounds: 1 } }],
])('Transfer Vitality heals %s when aimed at %s, and weakens only the donor', (_, targets, wounds) => {
  const { play } = healer('Transfer Vitality rank:9');
  play(...['Ilse', 'Kell', 'Guard'].map((name) => `/character adjust character:${name} wounds:3`));
  play(`@ana /activate power:Transfer Vitality use:wounds target:${targets} willing:true dice:9`);
  const { characters } = play('/status');
  expect(characters).toMatchObject(wounds);
  expect(characters).toMatchObject({ Ilse: { effects: [] }, Kell: { effects: [] }, Guard: { effects: [{}] } });
});
