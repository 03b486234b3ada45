/** @module-tag slow */
import { describe, expect, test } from 'vitest';
import { alternityGame, idOf, torgGame, upload } from '#test/support/table.ts';

const GAMES = { torg: torgGame, alternity: alternityGame };
const LISTS = ['Psionics to learn', 'Skills to learn'];

const choicesIn = ({ reply }, list) => reply.messages[0].buttons.filter(({ menu }) => menu === list);
const learn = ({ play }) => play('@ana /act', '@ana pick Learn');

/** The labels of each page of a list, until **More…** leads back to the first. */
function pagesOf({ send }, first, list) {
  const pages = [];
  for (let panel = first; pages.length < 100; ) {
    const choices = choicesIn(panel, list);
    const labels = choices.map(({ label }) => label).filter((label) => label !== 'More…');
    if (labels[0] === pages[0]?.[0]) break;
    pages.push(labels);
    if (labels.length < choices.length) panel = send('@ana', { button: choices.at(-1).id });
  }
  return pages;
}

const labelsOf = (game, panel) => LISTS.flatMap((list) => pagesOf(game, panel, list).flat());

/** The options of /learn that a label stands for. */
function typedFor(lesson) {
  const [, group, power] = /^(.+) group, with (.+) free$/.exec(lesson) ?? [];
  if (group) return { name: group, 'free-power': power };
  const [, special] = /^Specialize in (.+)$/.exec(lesson) ?? [];
  return special ? { name: special, specialization: true } : { name: lesson };
}

/** Buys a lesson by the typed command, and rolls the database back. Returns the label that its real price would give it. */
function asCharged({ table, play }, label, terms) {
  const [, lesson] = /^(.+) \([^(]+\)$/.exec(label);
  const { db } = table.services.sql;
  db.exec('SAVEPOINT lesson');
  const options = Object.entries({ ...typedFor(lesson), ...terms }).map(([name, value]) => `${name}:${value}`);
  const { text } = play(`@ana /learn ${options.join(' ')}`);
  db.exec('ROLLBACK TO lesson; RELEASE lesson');
  const [, had, has] = /^Paid .*: (\d+) → (\d+)\.$/m.exec(text) ?? [0, 0, 0];
  const [one, many] = /^Paid .*skill point/m.test(text)
    ? ['skill point', 'skill points']
    : ['Possibility', 'Possibilities'];
  return `${lesson} (${had === has ? 'nothing' : `${had - has} ${had - has === 1 ? one : many}`})`;
}

describe('the price in the list is what /learn charges', () => {
  test.each([
    ['torg', {}, 3],
    ['torg', { teacher: 'yes' }, 9],
    ['torg', { creation: 'yes' }, 9],
    ['alternity', {}, 3],
  ])('in %s, with the options %j', { tags: 'slow' }, (system, terms, stride) => {
    const game = GAMES[system]();
    game.play('/award amount:90', '/award amount:9 of:skill-points');
    if (system === 'torg') game.play('@ana /learn name:Kinesis free-power:Levitation');
    const panel = game.send('@ana', { button: idOf(learn(game), 'Options'), values: terms });
    const all = labelsOf(game, panel);
    expect(all.length).toBeGreaterThan(60);
    // FUZZ buys every lesson.
    const labels = all.filter((_, index) => process.env.FUZZ || index % stride === 0);
    expect(labels.map((label) => asCharged(game, label, terms))).toEqual(labels);
  });
});

describe('Learn', () => {
  test('follows a teacher and creation, in the list, on the panel and on Go', () => {
    const game = torgGame();
    const { play } = game;
    expect(learn(game).buttons).toContain('dodge (5 Possibilities)');
    play('/award amount:10', '/award amount:5 of:skill-points', '@ana pick dodge');
    expect(play('@ana press Options creation:yes').text).toMatch(/It costs 1 skill point, and Mara has 5\./);
    const taught = play('@ana press Options creation:no teacher:Yes');
    expect(taught.buttons).toContain('dodge (2 Possibilities)');
    expect(taught.text).toMatch(/It costs 2 Possibilities, and Mara has 13\./);
    expect(play('@ana press Go').text).toMatch(/Paid 2 Possibilities: 13 → 11/);
  });

  test.each([
    ['torg', 'psionic resistance', 0, 'It costs 4 Possibilities, and Mara has 3.'],
    ['alternity', 'Suggest', 1, 'It costs 2 skill points, and Ilse has 1.'],
  ])('in %s, has no Go for %s one point short, and has it at the very price', (system, lesson, amount, line) => {
    const game = GAMES[system]();
    if (amount) game.play(`/award amount:${amount}`);
    learn(game);
    const short = game.play(`@ana pick ${lesson}`);
    expect(short.text).toContain(line);
    expect(short.buttons).not.toContain('Go');
    expect(game.play('/award amount:1', `@ana pick ${lesson}`, '@ana press Go').text).toMatch(/Paid .* → 0\./);
  });

  test('lists what can be afforded first', () => {
    const game = alternityGame();
    game.play('/award amount:2');
    const labels = pagesOf(game, learn(game), 'Skills to learn').flat();
    const dear = labels.map((label) => Number(/\((\d+) skill/.exec(label)[1]) > 2);
    expect([dear[0], dear.at(-1)]).toEqual([false, true]);
    expect(dear).toEqual(dear.toSorted());
  });

  test('pages through every imported power once, and keeps its page after a pick', () => {
    const game = torgGame();
    const names = Array.from({ length: 30 }, (_, index) => `Knack ${index + 1}`);
    const rows = names.map((name) => `${name},Kinesis,10,5`).join('\n');
    expect(game.send('', upload('power import', `name,group,difficulty,strain\n${rows}`)).ok).toBe(true);
    const first = learn(game);
    const pages = pagesOf(game, first, LISTS[0]);
    expect(pages.length).toBeGreaterThan(2);
    expect(new Set(pages.flat()).size).toBe(pages.flat().length);
    expect(
      pages
        .flat()
        .flatMap((label) => /Knack \d+/.exec(label) ?? [])
        .sort(),
    ).toEqual(names.sort());

    const second = game.send('@ana', { button: choicesIn(first, LISTS[0]).at(-1).id });
    const picked = game.send('@ana', { button: idOf(second, pages[1][0]) });
    expect(picked.text).toContain('It costs');
    expect(picked.buttons).toEqual(expect.arrayContaining(pages[1]));
  });

  test('buys the lesson that the title names, when the list and the last field have each named one', () => {
    const game = torgGame();
    game.play('/award amount:20');
    learn(game);
    game.play('@ana press Options set:name:charm');
    const [, named] = /^Mara: Learn (.+)/.exec(game.play('@ana pick dodge').text);
    expect(game.play('@ana press Go').text.split('\n')[0]).toBe(`Mara learns ${named}`);
  });

  test('refuses an old Go once the points are spent', () => {
    const game = alternityGame();
    game.play('/award amount:2');
    learn(game);
    game.play('@ana pick Suggest', '@ana /learn name:Tire');
    expect(game.refuse('@ana press Go')).toMatch(/skill point/);
  });

  test('leads back to the first panel', () => {
    const { play } = torgGame();
    const { text, buttons } = play('@ana /act');
    expect(play('@ana pick Learn', '@ana pick dodge', '@ana press Back')).toMatchObject({ text, buttons });
  });
});
