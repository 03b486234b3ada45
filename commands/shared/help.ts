import { lobbyCommand } from '../../src/table/input/command.ts';
import { lookUp } from '../../src/table/input/lookup.ts';
import { type Listing, labelled } from '../../src/table/input/registry.ts';
import type { Card } from '../../src/table/reply/card.ts';
import { bold, code } from '../../src/table/reply/markup.ts';
import { startButtons } from '../../src/table/reply/prompts.ts';
import type { System } from '../../src/table/system.ts';
import type { Visit } from '../../src/table/visit.ts';
import { text } from '../kit/options.ts';
import { sections } from '../kit/phrases.ts';

function isHere({ game }: Visit, { system }: { system?: System }): boolean {
  return !system || !game || system.id === game.system;
}

function overview({ registry }: Visit): Card {
  const { listings, contents } = registry;
  const single = listings
    .filter(({ name }) => !name.includes(' '))
    .map(({ name, description, gmOnly }) => `${bold(`/${name}`)} ${description}${gmOnly ? ' (GM)' : ''}`);
  const groups = Object.keys(contents.groups).map((group) => {
    const members = listings
      .filter(({ name }) => name.startsWith(`${group} `))
      .map(({ name }) => name.slice(group.length + 1));
    return `${bold(`/${group}`)} ${members.sort().join(', ')}`;
  });
  const start = [`To begin: ${code('/game start')}, ${code('/character sample')}, then ${code('/activate')}.`];
  return {
    title: 'psibot runs your psionics',
    tone: 'info',
    lines: sections(start, single, groups),
    footer: '/help command: explains one, with examples.',
  };
}

function explain(visit: Visit, { name, description, gmOnly, options, examples }: Listing): Card {
  const listed = options.filter((option) => isHere(visit, option));
  const lines = listed.map(
    (option) =>
      `${bold(option.name)}${option.required ? ' (required)' : ''} ${visit.game ? option.description : labelled(option)}${option.enum ? `: ${option.enum.join(', ')}` : ''}`,
  );
  const shown = new Set(examples.filter((example) => isHere(visit, example)).map(({ line }) => code(line)));
  return {
    title: `/${name}`,
    tone: 'info',
    lines: sections([`${description}.${gmOnly ? ' For the GM.' : ''}`], [...shown], lines),
  };
}

export const help = lobbyCommand({
  name: 'help',
  description: 'List the commands, or explain one',
  examples: ['/help', '/help command:activate'],
  options: { command: text('The command to explain') },
  suggest: { command: ({ registry }) => registry.listings },
  run(visit, { command }) {
    const { listings, contents } = visit.registry;
    if (command === undefined)
      return { card: overview(visit), buttons: visit.game ? [] : startButtons(contents.systems), private: true };
    return { card: explain(visit, lookUp(listings, command.replace(/^\//, ''), { what: 'command' })), private: true };
  },
});
