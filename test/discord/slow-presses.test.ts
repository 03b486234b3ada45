import { expect, onTestFinished, test, vi } from 'vitest';
import { Queue } from '#discord/queue';
import { inProcess } from '#test/support/in-process.ts';
import { isPrivate, textOf } from '#test/support/member.js';

/** From here on, every request waits a second for its game. */
function slowDown(pass) {
  const { submit } = Queue.prototype;
  const slow = vi.spyOn(Queue.prototype, 'submit').mockImplementation(function (job) {
    job.delayed();
    pass(1000);
    return submit.call(this, job);
  });
  onTestFinished(() => slow.mockRestore());
}

test('a slow pick updates its panel, and a slow Go posts the roll beside it', async () => {
  const { discord, gm, play, pass } = await inProcess();
  await play();
  const { message: panel } = await gm.run('act');
  const [before, messages] = [textOf(panel), discord.messages.size];
  slowDown(pass);

  const picked = await gm.pick(panel, 'Awareness');
  expect([picked.type, picked.message.id, discord.messages.size]).toEqual([6, panel.id, messages]);
  expect(textOf(panel)).not.toBe(before);

  const { message: card } = await gm.tap(panel, 'Go');
  expect([isPrivate(card), isPrivate(panel), discord.messages.size]).toEqual([false, true, messages + 1]);
  expect(textOf(card)).toMatch(/Awareness/);
});

test('a slow press on a public card leaves that card as it was', async () => {
  const { gm, play, pass } = await inProcess();
  await play();
  const { message: card } = await gm.run('activate', { power: 'Awareness' });
  const before = textOf(card);
  slowDown(pass);
  const { type, message } = await gm.tap(card, 'More');
  expect([type, isPrivate(message), textOf(card)]).toEqual([5, true, before]);
});
