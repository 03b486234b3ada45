import { COMMANDS } from '#commands/lib/declarations';
import { inMenus } from '#commands/lib/menus';
import { text } from '#commands/lib/options';
import { infoCard, joined } from '#commands/lib/phrases';
import { catalogueOf } from '#commands/lib/powers';
import { type Button, button, gameCommand, sections, type Topic } from '#table';
import { lookUp, named, startingWith } from '#text';
import { glossaryOf, powersOf, topicsOf } from './topics.ts';

function choicesOf(topics: readonly Topic[]): Button[] {
  return topics.map(({ name }) => button(name, COMMANDS.rules, { topic: name }, { reuse: 'always' }));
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
      const buttons = [...inMenus('A rule', choicesOf(topics)), ...inMenus('A word on a card', choicesOf(glossary))];
      return { ...infoCard(`The rules of ${title}`, ...lines), buttons };
    }
    const { name, lines } =
      named(topics, options.topic) ??
      named(powersOf(context), options.topic) ??
      named(glossary, options.topic) ??
      context.view.system.wording.convert?.(options.topic) ??
      topicFor(topics, glossary, options.topic);
    return { card: { title: name, tone: 'info', lines: sections(...lines.map((line) => [line])), footer: title } };
  },
});
