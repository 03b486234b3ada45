// The **Options** form. Its answers stay on the panel as text, so a slip in one field loses none of the others.

import { z } from 'zod';
import { NOTE_LIMIT, readOptions, text, unlisted } from '#commands/lib/options';
import { joined, noteLines } from '#commands/lib/phrases';
import type { Options } from '#rules/state';
import { type Button, expectation, type GameCommand, type OptionSpec, omit, tidyOptions } from '#table';
import { clip, quoted, Refusal } from '#text';
import { type OptionField, type Panel, type PanelState, redraw, STILL_SECRET } from './panel.ts';

const POST_SHOWN = 150;
const SET = 'set';
const NOTE: OptionField = { name: 'note', label: 'Your post, or what you are trying', paragraph: NOTE_LIMIT };
const SPAN: OptionField = { name: 'for', label: 'For how long', hint: '3 rounds, 5m or 8h' };

function allFields({ fields }: Panel): OptionField[] {
  return [NOTE, SPAN, ...fields];
}

/** The options of /act that hold the form's answers. */
export function answerOptions(panel: Panel): Record<string, ReturnType<typeof text>> {
  const names = [...allFields(panel).map(({ name }) => name), SET];
  return Object.fromEntries(names.map((name) => [name, unlisted(text(name, NOTE_LIMIT))]));
}

/** The panel's own lists say who acts, and only a GM can ask others to. */
function settable({ caller }: PanelState, { specs }: GameCommand): OptionSpec[] {
  return specs.filter(({ unlisted, role }) => !unlisted && role !== 'actor' && (role !== 'cast' || caller.isGm));
}

function takesSecret(specs: readonly OptionSpec[]): boolean {
  return specs.some(({ role }) => role === 'secret');
}

function fieldsFor(state: PanelState, command: GameCommand): OptionField[] {
  const { panel, acting, picked } = state;
  const [who] = acting;
  return allFields(panel)
    .filter(({ name, option = name }) => settable(state, command).some((spec) => spec.name === option))
    .filter(({ suits }) => !suits || (who && suits(who.sheet, picked)));
}

/** The command's options, as the form's answers give them. */
export function optionsGiven(state: PanelState, command: GameCommand): Options {
  const { answers } = state;
  const typed = String(answers[SET] ?? '');
  const isStale = typed === STILL_SECRET && !takesSecret(command.specs);
  const options = readOptions(isStale ? '' : typed, settable(state, command), 'The last field of Options');
  const fields = fieldsFor(state, command).filter(({ name }) => name in answers);
  for (const { name, option = name } of fields) options[option] = String(answers[name]);
  const tidy = tidyOptions(command.specs, options);
  for (const { name, option = name, label } of fields) {
    const spec = command.specs.find((one) => one.name === option);
    const answer = quoted(String(answers[name]));
    if (spec && !z.safeParse(command.shape[option] ?? z.any(), tidy[option]).success)
      throw new Refusal(`“${label}” takes ${expectation(spec)}, not ${answer}. Change it in Options.`);
  }
  return tidy;
}

export function answerLines({ answers: { note, [SET]: set, ...others } }: PanelState): string[] {
  const chosen = joined(...Object.entries(others).map(([name, value]) => `${name} ${value}`), set?.toString());
  const post = note === undefined ? undefined : clip(String(note), POST_SHOWN);
  return [...noteLines(post), ...(chosen ? [`Options: ${chosen}`] : [])];
}

export function optionsButton(state: PanelState, command: GameCommand, title: string, picked: string[]): Button {
  const own = fieldsFor(state, command);
  const taken = [...picked, ...own.map(({ name, option = name }) => option)];
  const rest = settable(state, command).filter(({ name }) => !taken.includes(name));
  const last = {
    name: SET,
    label: 'Anything else',
    hint: takesSecret(rest) ? STILL_SECRET : undefined,
    help: `As name:value. Any of: ${rest.map(({ name }) => name).join(', ')}`,
    paragraph: NOTE_LIMIT,
  };
  const fields = [...own, last].map(({ name, label, hint, help, paragraph }) => {
    return { name, label, hint, help, paragraph, value: state.answers[name]?.toString() };
  });
  // The form starts with the old answers and the call has none, so emptying a field removes its option.
  const call = redraw(state, {});
  const options = omit(call.options, ...fields.map(({ name }) => name));
  return { label: 'Options', call: { ...call, options }, form: { title, fields }, reuse: 'always' };
}
