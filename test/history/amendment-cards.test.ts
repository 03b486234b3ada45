import { describe, expect, test } from 'vitest';
import { armedGame, torgGame } from '#test/support/table.ts';

const publicCard = ({ reply }) => reply.messages.find((message) => !message.private).card;
const listedAsNow = (result) =>
  publicCard(result)
    .lines.join('\n')
    .match(/[A-Z]\w+(?=, as things now stand)/g) ?? [];
const shoot = (options) => `/attack character:Guard 1 ${options}`;

describe('a corrected card does not name an NPC who has since been hidden', () => {
  test.each([
    ['as its actor', '/activate power:Daze target:Mara dice:19', /^An unseen power takes hold of Mara/],
    ['as one of its targets', '@ana /attack target:Guard, Teo dice:15', /Mara attacks Someone unseen and Teo/],
  ])('%s', (_, roll, title) => {
    const { play } = torgGame();
    const card = publicCard(play(roll, '/character torg name:Guard hidden:true', '/fix entry:9 dn-modifier:1'));
    expect(card.title).toMatch(title);
    expect(JSON.stringify(card)).not.toContain('Guard');
  });
});

describe('a corrected attack pings', () => {
  test.each([
    ['nobody who was pinged for it before', 'target:Teo dice:19', 'dn-modifier:1', []],
    ['its new target', 'target:Teo dice:19', 'target:Mara', ['ana']],
    ['a target whom it had missed', 'target:Teo dice:1', 'dice:19', ['ben']],
    ['a target whom it had missed in secret', 'target:Teo secret:true dice:1', 'dice:19', ['ben']],
  ])('%s', (_, attack, correction, pings) =>
    expect(armedGame('torg').play(shoot(attack), `/fix ${correction}`).pings).toEqual(pings),
  );
});

describe('an attack that is moved to another target tells players how things now stand', () => {
  test.each([
    ['for the old target, if it had hit', 'dice:19', ['Teo']],
    ['for nobody, if it had missed', 'dice:1', []],
    ['for nobody, if it was secret', 'secret:true dice:19', []],
  ])('%s', (_, roll, names) =>
    expect(listedAsNow(armedGame('torg').play(shoot(`target:Teo ${roll}`), '/fix target:Mara'))).toEqual(names),
  );
});

test('a corrected secret hit says how things now stand for a victim who has changed since', () => {
  const { play } = armedGame('torg');
  play(shoot('target:Teo, Mara secret:true dice:19'), '@ben /character adjust shock:1');
  expect(listedAsNow(play('/fix entry:16 dn-modifier:1'))).toEqual(['Teo']);
});

test('a corrected card mentions the sheets only if one has been edited since', () => {
  const { play } = torgGame();
  expect(play('@ana /activate power:Probe dice:15', '/fix dn-modifier:1').text).toMatch(/with dn-modifier:1\./);
  expect(play('@ana /character torg name:Mara manipulation:17', '/fix').text).toMatch(/the sheets as they now stand/);
});

describe('the card of a later entry that a correction plays again', () => {
  test('is not marked as changed if it comes out the same', () => {
    const { play } = torgGame();
    play('/award character:Mara amount:1', '@ana /check skill:Mind difficulty:5 dice:11', '/fix entry:9 amount:2');
    expect(play('/log entry:10').text).not.toMatch(/changed by/);
  });

  test('gives the health that its target is now left in', () => {
    const { play } = armedGame('torg');
    play('/character adjust character:Guard 1 wounds:1', '@ana /attack target:Guard 1 dice:7');
    expect(play('@ben /log entry:17').text).toMatch(/Guard 1 is badly hurt/);
    expect(play('/fix entry:16 set:wounds=0', '@ben /log entry:17').text).toMatch(/Guard 1 is hurt/);
  });

  test('names the members that its group now has', () => {
    const { play } = armedGame('torg');
    play('/fight start with:Guard 1, Guard 2, Guard 3', '/fight remove character:Guard 3');
    play('/condition character:Guard name:Shaken', '/fix entry:17 character:Guard 2');
    expect(play('/log entry:18').text).toMatch(/Shaken: Guard 1 and 3/);
  });
});
