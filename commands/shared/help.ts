import { gameCommand, lobbyCommand } from '../../src/table/input/command.ts';
import { lookUp } from '../../src/table/input/lookup.ts';
import { type Listing, labelled } from '../../src/table/input/registry.ts';
import type { Card } from '../../src/table/reply/card.ts';
import { bold, code } from '../../src/table/reply/markup.ts';
import { startButtons } from '../../src/table/reply/prompts.ts';
import type { System, Topic } from '../../src/table/system.ts';
import type { Turn } from '../../src/table/turn.ts';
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

function topicsOf({ system, settings }: Turn): Topic[] {
  const pace =
    settings.pace === 'gm'
      ? 'In this game a player needs the GM’s approval to go more than a round past the scene.'
      : 'In this game players may run ahead of the scene freely.';
  const lines = [
    `Real time never moves the game. A round is ${system.mechanics.roundSeconds} seconds.`,
    'Each character has a clock, which their own commands spend. The GM moves the scene clock with /time, which brings up everyone behind it, upkeep and recovery included. Nobody is charged twice.',
    pace,
  ];
  return [...system.wording.topics(settings), { name: 'Time', lines }];
}

export const rules = gameCommand({
  name: 'rules',
  description: 'Read a rule as this game applies it',
  examples: ['/rules', '/rules topic:recovery'],
  options: { topic: text('The rule to read') },
  suggest: { topic: topicsOf },
  run(turn, options) {
    const topics = topicsOf(turn);
    if (options.topic === undefined) {
      const lines = ['Pick one with /rules topic:', ...topics.map(({ name }) => bold(name))];
      return { card: { title: `The rules of ${turn.system.title} psionics`, tone: 'info', lines }, private: true };
    }
    const { name, lines } = lookUp(topics, options.topic, { what: 'topic', advice: '/rules lists them.' });
    return {
      card: { title: name, tone: 'info', lines: sections(...lines.map((line) => [line])), footer: turn.system.title },
      private: true,
    };
  },
});
