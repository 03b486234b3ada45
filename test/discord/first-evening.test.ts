import { describe, expect, test } from 'vitest';
import { running } from '#test/support/in-process.ts';
import { buttonsOf, isPrivate, textOf } from '#test/support/member.js';

const TORG = 'MIN 10, PER 12\npsionic manipulation 16, psionic resistance 13\nPossibilities 10\nPowers: ';
const ALTERNITY = 'Mindwalker\nWIL 12, PER 12\nTelepathy, Contact 2\nLast Resorts 2';

const plain = (message) => textOf(message).replaceAll('**', '');

/** A new game, and Ana at its first card. */
async function firstCard(system) {
  const scene = await running();
  const { discord, gm, ana } = scene;
  const { message: opening } = await gm.run('game start', { system });
  let last = { message: opening };
  /** Each step is a label on the newest card, or the answers for the open form. Returns the last reply. */
  const follow = async (...steps) => {
    for (const step of steps)
      last = await (typeof step === 'string' ? ana.tap(last.message, step) : ana.submit(last.data, step, last));
    return last;
  };
  // Counted as Discord saw them, so a button that was found behind More costs two.
  const taps = () => [...discord.exchanges.values()].filter((one) => one.interaction.member.user.id === ana.id).length;
  return { ...scene, opening, follow, taps };
}

function rolled({ message }) {
  expect(isPrivate(message)).toBe(false);
  return plain(message);
}

describe('a first roll with one’s own pasted psychic', () => {
  test('is four taps in Alternity', async () => {
    const { follow, taps } = await firstCard('alternity');
    const roll = await follow('Paste my sheet', { text: `Juno\n${ALTERNITY}` }, 'Save', 'Activate (Contact)');
    expect(rolled(roll)).toMatch(/Juno’s Contact.*d20 \d+ vs 14\/7\/3.*12 → 11 of 12/s);
    expect(taps()).toBe(4);
  });

  test.each([
    ['an effect value left to psibot', 'Cloud Mind', {}, /vs DN 15.*Strain 10 vs.*house numbers/s],
    ['one’s own effect value', 'Cloud Mind', { effect: '7' }, /vs DN 15.*Strain 7 vs(?!.*house numbers)/s],
    ['no published numbers and an empty form', 'Empathy', {}, /vs DN 12 .*Strain 10 vs.*house numbers/s],
    [
      'no published numbers but one’s own',
      'Empathy',
      { difficulty: '3', strain: '19' },
      /vs DN 3 .*Strain 19 vs(?!.*house numbers)/s,
    ],
    ['no published numbers and half a form', 'Empathy', { difficulty: '3' }, /vs DN 3 .*Strain 10 vs.*house numbers/s],
  ])('is five taps for a Torg power with %s', async (_, power, numbers, arithmetic) => {
    const { follow, taps } = await firstCard('torg');
    const { data: form } = await follow(
      'Paste my sheet',
      { text: `Quin\n${TORG}${power}` },
      'Save',
      `Activate (${power})`,
    );
    for (const { label, component } of form.components)
      expect([label, component.required]).toEqual([expect.stringMatching(/^How .*\?/), false]);

    const roll = rolled(await follow(numbers));
    expect(roll).toContain(`Quin activates ${power}`);
    expect(roll).toMatch(arithmetic);
    expect(taps()).toBe(5);
  });
});

test.each([
  ['torg', `${TORG}Cloud Mind`],
  ['alternity', ALTERNITY],
])('a paste of %s with no name loses nothing', async (system, text) => {
  const { follow, ana, ben, opening } = await firstCard(system);
  const asked = await follow('Paste my sheet', { text });
  expect([isPrivate(asked.message), plain(asked.message)]).toEqual([true, expect.stringContaining('has no name')]);
  // The first form is closed without a name.
  await ana.tap(asked.message, 'Give a name');
  const { message: late } = await follow('Give a name', { name: 'Quin' }, 'Save');

  const form = await ben.tap(opening, 'Paste my sheet');
  const { message: preview } = await ben.submit(form.data, { name: 'Teo', text }, form);
  const { message: named } = await ben.tap(preview, 'Save');
  expect(plain(late)).toMatch(/^Quin joins the game.*(Cloud Mind DN 15|Contact rank 2)/s);
  expect(late.embeds[0].description).toBe(named.embeds[0].description);
});

describe.each(['torg', 'alternity'])('the first card of %s', (system) => {
  test('gives a sample psychic’s first roll within three taps, and commits to that roll in its footer', async () => {
    const { gm, ana, opening, follow, taps } = await firstCard(system);
    expect(
      buttonsOf(opening)
        .map(({ label }) => label)
        .slice(0, 2),
    ).toEqual(['Sample psychic', 'Paste my sheet']);
    const { message: sheet } = await follow('Sample psychic');
    // A menu, such as a human's pick, has no label.
    const first = buttonsOf(sheet).find(({ label }) => label);
    expect(rolled(await follow(first.label))).toMatch(/Mara(’s Contact| activates Awareness).* vs /s);
    expect(taps()).toBeLessThanOrEqual(3);

    const [{ description, footer }] = opening.embeds;
    expect(description).not.toMatch(/[0-9a-f]{64}/);
    const [open, hidden] = ['Open', 'Hidden'].map((kind) => footer.text.match(`${kind} dice: ([0-9a-f]{64})`)[1]);
    const verify = async (commitment) => plain((await ana.run('dice verify', { commitment })).message);
    expect(await verify(open)).toContain('not revealed yet');
    await gm.run('dice reveal');
    await gm.run('dice reveal', { secret: true });
    expect(await verify(open)).toMatch(new RegExp(`^1 roll checked, and all are true.*${open}`, 's'));
    expect(await verify(hidden)).toMatch(new RegExp(`^0 rolls checked.*${hidden}`, 's'));
  });
});

test('a pasted hero’s public card has a menu of picks, which only their player can use', async () => {
  const { gm, ana, ben, follow } = await firstCard('alternity');
  const text = 'Human Combat Spec\nDEX 12\nrifle rank 2';
  const { message: sheet } = await follow('Paste my sheet', { name: 'Rex', text }, 'Save');
  const RIFLE = 'Modern Ranged Weapons-rifle (Combat Spec)';
  expect(isPrivate((await ben.pick(sheet, RIFLE)).message)).toBe(true);
  expect(rolled(await ana.pick(sheet, RIFLE))).toContain('Profession pick: Modern Ranged Weapons-rifle');
  const { data, ...opened } = await ana.pick(sheet, 'Type a name… (Human)');
  await ana.submit(data, { 'species-pick': 'Rifle' }, opened);
  expect(rolled(await gm.run('check', { character: 'Rex', skill: 'rifle' }))).toContain('−1 Human, −1 Combat Spec');
});
