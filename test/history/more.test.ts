import { expect, test } from 'vitest';
import { armedGame } from '#test/support/table.ts';

test.each(['@ana /fight pass', '@ana /attack target:Guard 1 dice:1'])(
  'after %s, More offers Act and Pass only to the player who is awaited',
  (line) => {
    const { play } = armedGame('torg');
    play('/fight start with:Guard 1', line);
    const offered = (user) => play(`${user} press More`).buttons.filter((label) => /^(Act|Pass)/.test(label));
    expect(['@ana', '@cy', '@ben'].map(offered)).toEqual([[], [], ['Act', 'Pass']]);
  },
);
