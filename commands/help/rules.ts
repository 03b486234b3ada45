import { COMMANDS } from '#commands/lib/declarations';
import { glossaryOf } from '#commands/lib/glossary';
import { text } from '#commands/lib/options';
import { joined } from '#commands/lib/phrases';
import { catalogueOf } from '#commands/lib/powers';
import { powerWording } from '#commands/lib/sheets';
import {
  type Button,
  button,
  type Caller,
  CHOICES_IN_A_MENU,
  gameCommand,
  sections,
  sharedSettingsIn,
  type Topic,
} from '#table';
import { lookUp, named, startingWith } from '#text';

const SHARED_TOPICS: Topic[] = [
  {
    name: 'Effects',
    lines: [
      'A power aimed at you, or a /condition, leaves an effect. /status shows each with its end, and it wears off by itself. Its modifier is added as you roll, and never changes the sheet.',
      'In a fight, a condition’s rounds count from its bearer’s next turn, whatever they do with it. for: also takes next turn and end of fight. To give it again changes only what you give.',
      '/condition remove:true takes one off early. What an NPC or a secret roll has put on you shows only as “A power”, and only the GM can remove it.',
    ],
  },
  {
    name: 'Groups',
    lines: [
      '/character group makes Guard into Guard 1, Guard 2 and so on. “Guard” then names them all as a target, and for the GM’s /attack, /check and /damage. So do names with commas.',
      'Several attackers share out several targets in turn. Of an NPC, players learn only a word: unhurt, hurt, badly hurt or down.',
    ],
  },
];

function topicsOf({ view: { system, settings } }: Caller): Topic[] {
  const pace =
    sharedSettingsIn(settings).pace === 'gm'
      ? 'In this game a player needs the GM’s approval to go more than a round past the scene.'
      : 'In this game players may run ahead of the scene freely.';
  const lines = [
    `Real time moves nothing, unless the GM sets a limit on turns in a fight. A round is ${system.mechanics.roundSeconds} seconds.`,
    'Each character has a clock, which their own commands spend. The GM moves the scene clock with /time, which brings up everyone behind it, upkeep and recovery included. Nobody is charged twice.',
    pace,
  ];
  return [...system.wording.topics(settings), { name: 'Time', lines }, ...SHARED_TOPICS];
}

function powersOf({ view }: Caller): Topic[] {
  return catalogueOf({ view }).map((power) => {
    const { describe, writeUp } = powerWording(view);
    return { name: power.name, lines: [describe(power, view), ...writeUp(power, view)] };
  });
}

function choicesOf(heading: string, topics: readonly Topic[]): Button[] {
  const manner = { menu: heading, reuse: 'always' } as const;
  return topics.slice(0, CHOICES_IN_A_MENU).map(({ name }) => button(name, COMMANDS.rules, { topic: name }, manner));
}

/**
 * Finds a topic by the start of its name. Failing that, it picks the longest phrase of the glossary that was typed, or
 * else the topic whose text has the typed words most often.
 */
function topicFor(topics: readonly Topic[], glossary: readonly Topic[], typed: string): Topic {
  const words = (text: string): string => ` ${(text.toLowerCase().match(/[\p{L}\d]+/gu) ?? []).join(' ')} `;
  const uses = ({ lines }: Topic): number => words(lines.join(' ')).split(words(typed)).length - 1;
  const phrases = glossary.filter(({ name }) => words(typed).includes(words(name)));
  const [likeliest] = [
    ...phrases.sort((a, b) => b.name.length - a.name.length),
    ...[topics, glossary].flatMap((all) => all.filter(uses).sort((a, b) => uses(b) - uses(a))),
  ];
  if (likeliest && startingWith(topics, typed).length === 0) return likeliest;
  return lookUp(topics, typed, { what: 'topic', advice: '/rules lists them.' });
}

export const rules = gameCommand({
  ...COMMANDS.rules,
  description: 'Read a rule as this game applies it',
  examples: ['/rules', '/rules topic:recovery'],
  audience: 'user',
  options: { topic: text('The rule to read') },
  suggest: { topic: (caller) => [...topicsOf(caller), ...glossaryOf(caller.view), ...catalogueOf(caller)] },
  run(context, options) {
    const { title } = context.view.system;
    const topics = topicsOf(context);
    const glossary = glossaryOf(context.view);
    if (options.topic === undefined) {
      const lines = ['Pick one below. /rules topic: also takes a power.', joined(...topics.map(({ name }) => name))];
      const buttons = [...choicesOf('A rule', topics), ...choicesOf('A word on a card', glossary)];
      return { card: { title: `The rules of ${title}`, tone: 'info', lines }, buttons };
    }
    const { name, lines } =
      named(topics, options.topic) ??
      named(powersOf(context), options.topic) ??
      named(glossary, options.topic) ??
      context.view.system.wording.convert?.(options.topic) ??
      topicFor(topics, glossary, options.topic);
    return {
      card: { title: name, tone: 'info', lines: sections(...lines.map((line) => [line])), footer: title },
    };
  },
});
