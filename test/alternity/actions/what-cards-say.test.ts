import { expect, test } from 'vitest';
import { fight, help, SHOT, squad, taunt } from './squad.ts';

test('a player is told what counted in the damage that they may not see', () => {
  const { play } = squad('aaa', '@ana /character adjust species:weren', '@ana /weapon name:Shotgun');
  play('@ana /skill name:power martial arts rank:4');
  expect(play(`@ana ${SHOT} weapon:Unarmed dice:9`).text).toContain('(damage: Weren, power martial arts rank)');
  expect(play(`@ana ${SHOT} weapon:Shotgun range:30 dice:9 1`).text).toContain('(damage: halved at long range)');
  expect(play('@ana /odds target:Thug 1 weapon:Shotgun').text).toContain('Damage: doubled at short range');
});

test('/odds weighs each target of autofire at the step that its roll has', () => {
  const { play, refuse } = squad();
  const { events, text } = play('@ana /odds target:Thugs use:autofire');
  // Against a score of 12, the totals are d20, d20 + d4 and d20 + d6.
  expect(events.map(({ success }) => Number(success.toFixed(3)))).toEqual([0.6, 0.475, 0.425]);
  expect(text).toMatch(/Thug 1, at step \+0\n.*Thug 2, at step \+1\n.*Thug 3, at step \+2/);
  expect(refuse('@ana /odds target:Thugs, Kell use:autofire')).toMatch(/3 targets at most/);
});

test('autofire tells its later checks briefly, so the second action stays on the card', () => {
  const { play } = squad('aaa', fight());
  const { text } = play('@ana /attack target:Thugs use:autofire actions:1 dice:19');
  expect(text).toContain('And on Thug 3 at your step +4 (+3 autofire, the rest as above): Failure');
  expect(text).toContain('Second action +4 steps on an attack or a skill check, ends with this turn');
});

test('the cards say when a taunt starts, when the revived act, and that unused help has ended', () => {
  const { play } = squad('aaa', fight({ Rex: 'amazing', Vess: 'amazing' }), '/damage character:Kell amount:10s');
  expect(play(`@ana ${taunt('Rex', 'Vess')} dice:1`).text).toContain('after this phase');
  play('@cy /fight pass');
  expect(play('@ana /check skill:first aid target:Kell dice:1 1').text).toContain(
    'Acts and resists from the next phase',
  );
  play(`@cy ${help('Vess', 'Rex')}`);
  expect(play('/time').text).toContain('Helped wears off');
});

test('a secret autofire’s buttons name no target', () => {
  const { buttons } = squad().play('@ana /attack target:Thugs use:autofire secret:true');
  expect(buttons.filter((label) => label.startsWith('Last Resort'))).toEqual(
    [1, 2, 3].map((place) => `Last Resort (on target ${place})`),
  );
});

test('a first aid rank that cancels a secret step does not give that step away', () => {
  const seen = [2, 19].map((face) => {
    const { play } = squad('aaa', '@ben /skill name:first aid rank:4');
    play(`/check character:Rex skill:deduce target:Kell use:help secret:true dice:${face} 1`);
    return play('@ben /check skill:first aid dice:20').text;
  });
  expect(seen[0]).toBe(seen[1]);
});

test('the GM cannot allow two actions out of turn, since the second could never be taken', () => {
  const game = squad('aaa', fight());
  game.attempt('/attack character:Thug 1 target:Rex actions:1');
  expect(game.refuse('press Go ahead')).toMatch(/own turn/);
});
