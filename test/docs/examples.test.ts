import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { registryOf, systems } from '#bin/wiring';
import { isBlank } from '#terminal/line';
import { BUILT } from '#test/support/built.ts';
import { folder } from '#test/support/server.ts';
import { openGame, playedOnce } from '#test/support/table.ts';
import { unmarked } from '#text';

const registry = registryOf();

const PAGES = [
  'README.md',
  ...readdirSync('docs')
    .filter((name) => name.endsWith('.md'))
    .map((name) => `docs/${name}`),
];
const read = (page) => readFileSync(page, 'utf8');
const blocks = (page, language) =>
  [...read(page).matchAll(new RegExp(`^\`\`\`(${language})\n([^\`]*)\`\`\``, 'gm'))].map(([, kind, text]) => [
    kind,
    text.trim(),
  ]);

/** The game that the examples assume: a sample psychic called Mara, with a power going, and an NPC. */
function assumedGame(system) {
  const game = openGame();
  game.play(
    `/game start system:${system}`,
    '/game link channel:#tavern',
    `/character ${system} name:Guard npc:true`,
    '/character sample name:Mara',
  );
  if (system === 'torg')
    game.play(
      '/character torg name:Mara possibilities:20',
      '/power torg name:Empathy difficulty:12 strain:10',
      '/activate power:Cloud Mind effect:2 dice:19',
    );
  else game.play('/character alternity name:Mara skill-points:20', '/activate power:Contact dice:9');
  game.play('/check score:10', '/dice reveal', '/undo');
  return game;
}

const SCENES = {
  new: openGame,
  torg: playedOnce(() => assumedGame('torg')),
  alternity: playedOnce(() => assumedGame('alternity')),
};
const scene = (system) => SCENES[system]();

/** An example may ask a question first, but must then go through. */
function run(game, line) {
  const { ok, buttons, text } = game.attempt(line);
  expect(
    ok || (buttons.length > 0 && game.attempt(`${/^#\S+ /.exec(line) ?? ''}press ${buttons[0]}`).ok),
    `${line}\n${text}`,
  ).toBe(true);
}

function withFiles(game, line, system) {
  const path = join(folder(), 'upload');
  if (line.includes('.csv')) writeFileSync(path, blocks('docs/power-lists.md', 'csv')[system === 'torg' ? 0 : 1][1]);
  if (line.endsWith('.json')) writeFileSync(path, JSON.stringify(BUILT));
  if (line.includes('.json.gz')) writeFileSync(path, game.play('/game export').reply.file.bytes);
  return line.replace(/file:\S+/, `file:${path}`);
}

const DEALT = [
  '/game settings deck:true hand:0',
  '@ben /character sample name:Teo',
  '/deck give character:Mara card:Action',
  '/deck give character:Mara card:Idea',
];
const ACTED = ['/fight start with:Guard first:heroes heroes-get:none', '/fight do what:aim character:Mara'];

describe('/help', () => {
  const examples = registry.listings.flatMap(({ name, examples }) =>
    examples.flatMap(({ line, system }) =>
      (name === 'game start' ? ['new'] : system ? [system.id] : ['torg', 'alternity']).map((id) => [line, id]),
    ),
  );

  test.each(examples)('%s works in %s', (line, system) => {
    const game = scene(system);
    if (/^\/fight (?!start)/.test(line)) game.play('/fight start with:Guard');
    if (/^\/fight (pass|do)/.test(line)) game.play(`/character use character:${game.play('/status').fight.waiting[0]}`);
    if (line.startsWith('/deck')) game.play(...DEALT, ...(line.includes('pool') ? ACTED : []));
    run(game, line.startsWith('/game move') ? `#elsewhere ${line}` : withFiles(game, line, system));
  });

  test.each(['torg', 'alternity'])(
    'every command has an example and a page, and every topic a text, in %s',
    (system) => {
      const { play } = scene(system);
      expect(registry.listings.filter((listing) => listing.examples.length === 0)).toEqual([]);
      for (const { name } of registry.listings) expect(play(`/help command:${name}`).text).toContain(`/${name}`);
      for (const { name } of systems.find(({ id }) => id === system).wording.topics({}))
        expect(play(`/rules topic:${name}`).text).toMatch(new RegExp(`^${name}\n.`));
    },
  );

  test('/rules follows the game’s settings', () => {
    expect(scene('torg').play('/game settings ties:succeed', '/rules topic:activation').text).toMatch(/a tie succeeds/);
  });
});

describe.each(PAGES)('%s', (page) => {
  test.each(blocks(page, 'torg|alternity|new'))('the %s example %# plays', (system, text) => {
    const game = scene(system);
    for (const line of text.split('\n')) run(game, line);
  });

  test.each(blocks(page, 'played'))('the transcript %# is what the bot says', (_, text) => {
    const game = openGame();
    for (const [line, ...shown] of text
      .split(/^> /m)
      .slice(1)
      .map((step) => step.trim().split('\n'))) {
      const [{ card }] = game.attempt(line).reply.messages;
      if (shown.length > 0) expect(shown.join('\n'), line).toBe(unmarked([card.title, ...card.lines].join('\n')));
    }
  });

  test('every command in the text exists, and works where it is given whole', () => {
    const system = page.includes('alternity') ? 'alternity' : 'torg';
    for (const [, line] of read(page).matchAll(/(?<!\()`(\/[a-z][^`]*)`/g)) {
      const words = line.slice(1).split(' ');
      const name = words.filter((word, index) => index < 2 && !word.includes(':')).join(' ');
      const known = registry.listings.find((listing) => listing.name === name || listing.name.startsWith(`${name} `));
      expect(
        known?.options.map((option) => option.name),
        line,
      ).toEqual(expect.arrayContaining([...line.matchAll(/([a-z-]+):/g)].map(([, option]) => option)));
      if (!/:\S/.test(line)) continue;
      const game = scene(system);
      game.play('/recover');
      run(game, line);
    }
  });

  test('every link to a heading finds it', () => {
    for (const [, file, anchor] of read(page).matchAll(/\]\(([\w/.-]*\.md)?#([\w-]+)\)/g)) {
      const headings = read(file ? join(dirname(page), file) : page).match(/^#+ .*/gm);
      expect(
        headings.map((line) =>
          line
            .toLowerCase()
            .replace(/^#+ |[^\w -]/g, '')
            .replaceAll(' ', '-'),
        ),
      ).toContain(anchor);
    }
  });

  test('every link leads somewhere', () => {
    const targets = [...read(page).matchAll(/(?:\]\(|src=")(?!https?:)([^)#"]+)/g)].map(([, target]) =>
      join(dirname(page), target),
    );
    expect(targets.filter((target) => !existsSync(target))).toEqual([]);
  });
});

test('the demo plays without a refusal', () => {
  expect(
    openGame({ seed: 'demo' }).play(
      ...read('docs/demo.txt')
        .split('\n')
        .filter((line) => !isBlank(line)),
    ).text,
  ).toMatch(/The party/);
});
