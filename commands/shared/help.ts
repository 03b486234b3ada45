import type { RequestContext } from '../../src/table/context.ts';
import { type LobbyCommand, lobbyCommand } from '../../src/table/input/command.ts';
import { type Listing, labelled } from '../../src/table/input/listing.ts';
import { lookUp } from '../../src/table/input/lookup.ts';
import type { Card } from '../../src/table/reply/card.ts';
import { bold, code } from '../../src/table/reply/markup.ts';
import { startButtons } from '../../src/table/reply/prompts.ts';
import type { System } from '../../src/table/system.ts';
import { text } from '../common/options.ts';
import { sections } from '../common/phrases.ts';

function isHere({ game }: RequestContext, { system }: { system?: System }): boolean {
  return !system || !game || system.id === game.system;
}

function overview(listings: readonly Listing[], groupNames: readonly string[]): Card {
  const single = listings
    .filter(({ name }) => !name.includes(' '))
    .map(({ name, description, gmOnly }) => `${bold(`/${name}`)} ${description}${gmOnly ? ' (GM)' : ''}`);
  const groups = groupNames.map((group) => {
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

function explain(context: RequestContext, { name, description, gmOnly, options, examples }: Listing): Card {
  const listed = options.filter((option) => isHere(context, option));
  const lines = listed.map(
    (option) =>
      `${bold(option.name)}${option.required ? ' (required)' : ''} ${context.game ? option.description : labelled(option)}${option.enum ? `: ${option.enum.join(', ')}` : ''}`,
  );
  const shown = new Set(examples.filter((example) => isHere(context, example)).map(({ line }) => code(line)));
  return {
    title: `/${name}`,
    tone: 'info',
    lines: sections([`${description}.${gmOnly ? ' For the GM.' : ''}`], [...shown], lines),
  };
}

export function helpCommand(listings: readonly Listing[], groupNames: readonly string[]): LobbyCommand {
  return lobbyCommand({
    name: 'help',
    description: 'List the commands, or explain one',
    examples: ['/help', '/help command:activate'],
    options: { command: text('The command to explain') },
    suggest: { command: () => listings },
    run: (context, { command }) => ({
      private:
        command === undefined
          ? { card: overview(listings, groupNames), buttons: context.game ? [] : startButtons(context.systems) }
          : { card: explain(context, lookUp(listings, command.replace(/^\//, ''), { what: 'command' })) },
    }),
  });
}
