// A press is a new request: who may do it, to whom, and who sees the reply are decided when it is pressed.

import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { backUp } from '#store/backup';
import { findButton } from '#table/pipeline/queries';
import { readAddress } from '#terminal/line';
import { folder } from '#test/support/server.ts';
import { alternityGame, dump, idOf, openGame, torgGame } from '#test/support/table.ts';

const pick = (...values) => fc.constantFrom(...values);
const user = pick('@ana', '@ben', '@gm');
const name = pick('Mara', 'Teo', 'Guard', 'Juno');
const stateOf = ({ table }) => dump(table)[2].map(({ data }) => JSON.parse(data));

test.each([
  ['torg', torgGame, 'Mind 7', 'Probe'],
  ['alternity', alternityGame, 'WIL 7', 'Contact'],
])(
  'in %s, no old button breaks the game, changes another’s sheet or names a hidden NPC',
  (system, open, stat, power) => {
    const command = fc
      .tuple(user, name, name, fc.nat(13))
      .map(
        ([who, one, other, index]) =>
          [
            `${who} /character paste text:${one}, ${stat}`,
            `${who} /character paste text:${one}, ${stat}`,
            `${who} /character paste`,
            `${who} /character sample name:${one}`,
            `${who} /character ${system} name:${one}`,
            `${who} /character delete character:${one}`,
            `${who} /character adjust character:${one} rename:${other}`,
            `${who} /character transfer character:${one} user:@ben`,
            `/character ${system} name:${one} hidden:true`,
            `/character ${system} name:${one} hidden:false`,
            `${who} /activate character:${one} power:${power}`,
            `${who} /check character:${one} score:10`,
            `${who} /character show character:${one}`,
            '/undo',
          ][index],
      );
    const press = fc.record({ presser: user, at: fc.nat(), newest: fc.boolean(), one: name });
    let pressed = 0;
    const holds = (steps) => {
      const game = open();
      const buttons = [];
      for (const step of steps) {
        const before = stateOf(game);
        const offered =
          typeof step === 'string'
            ? undefined
            : step.newest
              ? buttons.at(-1 - (step.at % 2))
              : buttons[step.at % buttons.length];
        if (typeof step !== 'string' && !offered) continue;
        const presser = offered ? (step.newest ? offered.shownTo : step.presser) : (step.match(/^@\w+/)?.[0] ?? '@gm');
        const answers = { name: offered?.label === 'Add a power' ? 'Empathy' : step.one, text: `${step.one}, ${stat}` };
        const values = Object.fromEntries(
          offered?.form?.fields.flatMap(({ name }) => (answers[name] ? [[name, answers[name]]] : [])) ?? [],
        );
        const { reply, ok } = offered ? game.send(presser, { button: offered.id, values }) : game.attempt(step);
        buttons.push(
          ...reply.messages.flatMap((message) => message.buttons.map((button) => ({ ...button, shownTo: presser }))),
          // A terminal does not list it.
          ...reply.messages.flatMap(({ shown }) =>
            shown?.includes('More')
              ? { id: findButton(game.table, readAddress(presser).origin, 'More')?.id, shownTo: presser }
              : [],
          ),
        );
        pressed += Boolean(offered && ok);
        game.play('/status');

        const after = stateOf(game);
        const others = before.filter(({ owner }) => presser !== '@gm' && `@${owner}` !== presser);
        expect(after.filter(({ id }) => others.some((one) => one.id === id))).toEqual(others);
        const stillHidden = after.filter(
          ({ id, owner, hidden }) => hidden && !owner && before.find((one) => one.id === id)?.hidden,
        );
        const unknown = stillHidden.filter(
          (one) => ![...before, ...after].some((other) => other.id !== one.id && other.name.startsWith(one.name)),
        );
        const posted = JSON.stringify(reply.messages.filter((message) => !message.private).map(({ card }) => card));
        // An undo lists the titles that the channel has already seen.
        if (!/Undone|taken back/.test(posted))
          expect(
            unknown.filter((one) => posted.includes(one.name)),
            posted,
          ).toEqual([]);
      }
      game.close();
    };
    const numRuns = process.env.FUZZ ? 1000 : 5;
    fc.assert(fc.property(fc.array(fc.oneof(command, press), { minLength: 50, maxLength: 60 }), holds), {
      seed: 17,
      numRuns,
    });
    expect(pressed).toBeGreaterThan(numRuns * 4);
  },
);

test.each([
  ['deleted', ['/character delete character:Guard', 'press Delete']],
  ['handed to a player', ['/character transfer character:Guard user:@ana', 'press Transfer']],
])('a Save for an NPC who has since been %s is stale', (_, lines) => {
  const { attempt, refuse } = torgGame();
  for (const line of ['/character paste text:Guard, Mind 19', ...lines]) attempt(line);
  expect(refuse('press Save')).toMatch(/stale/);
});

test('a Save for a new character does not take over one who has since been given the name', () => {
  const { attempt, play, refuse } = torgGame();
  attempt('/character paste text:Voss, Mind 19 npc:true');
  play('@cy /character sample name:Voss');
  expect(refuse('press Save')).toMatch(/Voss has since been taken/);
});

test('a reaction for a character who has since been hidden is for the GM alone', () => {
  const { attempt, play } = torgGame();
  play('@ana /check score:10 difficulty:20');
  attempt('/character torg name:Mara hidden:true');
  const { reply } = play('press Make an NPC', 'press Possibility');
  expect(reply.messages.map((message) => [message.private, /Mara/.test(JSON.stringify(message.card))])).toEqual([
    [false, false],
    [true, true],
  ]);
});

describe('after a backup is restored', () => {
  function restored() {
    const home = folder();
    const game = torgGame({ path: join(home, 'live.db') });
    const older = idOf(game.play('@ben /check score:10'), 'Possibility');
    backUp(game.table.services.sql.db, join(home, 'copy.db'));
    const newer = idOf(game.play('@ana /check score:10'), 'Possibility');
    return { older, newer, ...openGame({ path: join(home, 'copy.db') }) };
  }

  test('a newer button is stale, even once another entry has its number, and an older one works', () => {
    const { older, newer, send, play } = restored();
    play('@ana /check score:12');
    expect(send('@ana', { button: newer })).toMatchObject({
      text: expect.stringMatching(/stale/),
      characters: { Mara: { possibilities: 3 } },
    });
    expect(send('@ben', { button: older }).characters.Teo.possibilities).toBe(2);
  });

  test('the first public card after a roll has the new commitments', () => {
    const { play } = restored();
    const texts = ['/check score:10', '@ana /check score:10', '@ana /check score:10'].map((line) => play(line).text);
    const commitments = play('/dice commitment').text.match(/[0-9a-f]{64}/g);
    expect(texts.map((text) => text.match(/[0-9a-f]{64}/g))).toEqual([null, commitments, null]);
  });
});

describe('a GM’s new sheet, among players', () => {
  test.each([
    ['NPC', true, false],
    ['Hidden NPC', true, true],
    ['Make it mine', false, false],
  ])('waits for an answer such as %s', (label, isPrivate, isHidden) => {
    const { refuse, play, attempt } = torgGame();
    refuse('/character torg name:Mobius mind:15');
    expect(play(`press ${label}`).private).toBe(isPrivate);
    expect(/no character here/.test(attempt('@ana /status character:Mobius').text)).toBe(isHidden);
  });

  test('is theirs when pasted only if they say so', () => {
    const { refuse, play } = torgGame();
    refuse('/character paste text:Juno, Mind 14');
    expect(play('press Make it mine', '@ana /status').characters).toHaveProperty('Juno');
    expect(refuse('press Save')).toMatch(/already been answered/);
  });

  test('is hidden if the players came after its preview', () => {
    const { play, attempt } = openGame();
    play('/game start system:torg');
    attempt('/character paste text:Juno, Mind 14');
    expect(play('@ana /character sample', 'press Save').private).toBe(true);
  });
});
