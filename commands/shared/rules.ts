import type { Caller } from '../../src/table/action.ts';
import { gameCommand } from '../../src/table/input/command.ts';
import { lookUp, startingWith } from '../../src/table/input/lookup.ts';
import { bold } from '../../src/table/reply/markup.ts';
import type { Topic } from '../../src/table/system.ts';
import { text } from '../common/options.ts';
import { sections } from '../common/phrases.ts';

function topicsOf({ view: { system, settings } }: Caller): Topic[] {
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

/** A word that names no topic finds the one that uses it most. */
function topicFor(topics: readonly Topic[], typed: string): Topic {
  const words = (text: string): string =>
    ` ${text
      .toLowerCase()
      .replace(/[^\p{L}\d]+/gu, ' ')
      .trim()} `;
  const uses = ({ lines }: Topic): number => words(lines.join(' ')).split(words(typed)).length - 1;
  const [likeliest] = topics.filter(uses).sort((a, b) => uses(b) - uses(a));
  if (likeliest && startingWith(topics, typed).length === 0) return likeliest;
  return lookUp(topics, typed, { what: 'topic', advice: '/rules lists them.' });
}

export const rules = gameCommand({
  name: 'rules',
  description: 'Read a rule as this game applies it',
  examples: ['/rules', '/rules topic:recovery'],
  audience: 'user',
  options: { topic: text('The rule to read') },
  suggest: { topic: topicsOf },
  run(context, options) {
    const { title } = context.view.system;
    const topics = topicsOf(context);
    if (options.topic === undefined) {
      const lines = ['Pick one with /rules topic:', ...topics.map(({ name }) => bold(name))];
      return { card: { title: `The rules of ${title} psionics`, tone: 'info', lines } };
    }
    const { name, lines } = topicFor(topics, options.topic);
    return {
      card: { title: name, tone: 'info', lines: sections(...lines.map((line) => [line])), footer: title },
    };
  },
});
