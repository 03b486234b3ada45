import { describe, expect, test } from 'vitest';
import { deadlyGame, missedInRandomPlay, Run } from '#test/support/random-decisions.ts';

/** The closing question on its own. If a command has a question of its own, the warning follows that. */
const CLOSING = /(^|\n\n).* could still save /;

const LOOKS = ['@ana /recap', '@ben /act', '@ana /status'];

/** A reply's id and an entry's tag are random, and are part of a button's id. */
const plain = ({ buttons, ...message }) => ({
  ...message,
  buttons: buttons.map(({ id, ...button }) => ({ ...button, id: /^\d*!/.test(id) ? id.replace(/"[^"]*"/, '') : '' })),
});

/** All that reaches a player from one line. The GM goes ahead whenever a save would close. */
function received(run, line, count) {
  const results = [run.play(line)];
  if (run.last.user === 'gm' && !run.last.ok && CLOSING.test(run.last.text)) {
    results.push(run.play('press Go ahead'));
    count('GM asked');
  }
  const messages = results.flatMap(({ user, reply }) => reply.messages.filter((one) => !one.private || user !== 'gm'));
  const hasSecretSave = run.list.some(({ kind, secret }) => kind === 'save' && secret);
  if (hasSecretSave) count('secret save');
  return { messages: messages.map(plain), board: plain(run.board) };
}

function checkingTwins([run, twin], count) {
  const step = (line) => {
    expect(received(twin, line, count), line).toEqual(received(run, line, () => {}));
    if (!twin.list.some(({ kind, secret }) => kind === 'save' && secret) || !twin.last.reply.entry) return;
    for (const look of process.env.FUZZ ? LOOKS : [LOOKS[run.script.length % LOOKS.length]]) {
      const [one, other] = [twin, run].map((game) => game.peek(look).reply.messages.map(plain));
      expect(one, look).toEqual(other);
    }
  };
  return { run, step, end: () => twin.game.close() };
}

describe.each([
  ['torg', 3],
  ['alternity', 16],
])('two games of %s that differ only in whether the NPCs have points to spend', (id, seed) => {
  const twins = [0, 2].map((points) => deadlyGame(id, points));

  test('are alike in all that a player receives, while the GM spends none', () => {
    const begin = (count) =>
      checkingTwins(
        twins.map((open) => new Run(open())),
        count,
      );
    // The moves are chosen in the game with no points, so the GM never answers an NPC's save.
    const settings = { seed, length: 20, wanted: ['secret save', 'GM asked'], sparesNpcs: true };
    expect(missedInRandomPlay(id, settings, begin)).toEqual([]);
  });
});

test('the GM can go ahead with Clear the fallen after a fight against only one of a group', () => {
  const { play, refuse } = deadlyGame('torg', 2)();
  play('/fight start with:Guard 1', '/damage character:Guard 1 amount:27', '/fight end');
  expect(refuse('press Clear the fallen')).toMatch(CLOSING);
  expect(play('press Go ahead').text).toMatch(/Guard 1 is deleted/);
});
