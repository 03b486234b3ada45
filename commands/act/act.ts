// A private panel for playing without typing.

import { COMMANDS } from '#commands/lib/declarations';
import { stateLines } from '#commands/lib/state-lines';
import { actingFor, asSeenBy, awaitedOf, outOfTurn } from '#commands/lib/turn-checks';
import { isInFight } from '#rules/order-of-play';
import { type Character, isNpc, type Ruleset } from '#rules/state';
import {
  actors,
  type Button,
  type Caller,
  type Content,
  type DerivedCommand,
  type GameContext,
  gameCommand,
  namedOrCurrentCharacter,
  namesActor,
  omit,
  playable,
  sections,
} from '#table';
import { groupWith } from '#text';
import { lessonLists } from './learning.ts';
import { mainLists } from './lists.ts';
import { answerOptions } from './options-form.ts';
import { otherChoices, pendingChoices } from './other-choices.ts';
import { list, type Panel, type PanelState, panelOptions, redraw } from './panel.ts';
import { preview, titleOf } from './preview.ts';

/** The lists leave room for one row of buttons. */
const BUTTONS_IN_A_ROW = 5;
const MOST_PENDING = 3;

function whoActs<R extends Ruleset>(caller: Caller<R>): Character<R>[] {
  const awaited = awaitedOf(caller);
  const [first] = namesActor(caller) ? [] : awaited;
  if (first) return actors(actingFor(caller, groupWith(awaited, first)));
  const current = namedOrCurrentCharacter(caller);
  const { fight } = caller.view;
  const isOffstage = current && fight && isNpc(current) && !isInFight(fight, current.id);
  if (namesActor(caller) || (current && !isOffstage)) return actors(caller);
  const own = playable(caller).find(({ owner }) => owner === caller.userId);
  if (own) return [own];
  return caller.isGm && caller.view.known.length > 0 ? [] : actors(caller);
}

/** Adds buttons for the user's open decisions and reactions. Those that do not fit go in **Something else**. */
function withLastRows(context: GameContext, state: PanelState, own: Button[], pending: Button[]): Button[] {
  const room = Math.min(MOST_PENDING, BUTTONS_IN_A_ROW - own.filter(({ menu }) => !menu).length);
  const asButtons = pending.filter(({ place }) => place !== 'more').slice(0, room);
  const left = pending.filter((one) => !asButtons.includes(one));
  // What waits for the user must not land on the list's second page.
  const urgent = left.filter(({ place }) => place !== 'more');
  const others = [...urgent, ...otherChoices(context, state), ...left.filter((one) => !urgent.includes(one))];
  const same = redraw(state, {});
  const redrawing = others.map((one) => (one.call.page === undefined ? { ...one, redraw: same } : one));
  return [...own, ...asButtons, ...list(state, 'others', 'Something else', redrawing)];
}

function draw(context: GameContext, state: PanelState): Content {
  const { caller, acting, picked } = state;
  const [who] = acting;
  const { lines: awaited, buttons: pending } = pendingChoices(context);
  if (!who) {
    const lines = sections(awaited, ['Pick what to do, or whom to act as.']);
    return {
      card: { title: 'Running the game', tone: 'info', lines },
      buttons: withLastRows(context, state, [], pending),
    };
  }
  const { lines: plan, buttons, given } = preview(state, who);
  const lists = picked.verb === 'learn' ? lessonLists(state, who, given) : mainLists(state, who);
  const endsRound = caller.isGm && caller.view.fight?.playedOut;
  const notYet =
    !endsRound &&
    outOfTurn(
      caller,
      acting.map(({ id }) => id),
    );
  const cards = state.panel.cards?.(caller, who) ?? { lines: [], buttons: [] };
  const condition = acting.length > 1 ? [] : [...stateLines(caller.view, who.sheet), ...cards.lines];
  return {
    card: {
      title: titleOf(state, given),
      tone: 'info',
      lines: sections(awaited, notYet ? [notYet] : [], plan, condition),
    },
    buttons: withLastRows(context, state, [...buttons, ...cards.buttons, ...lists], pending),
  };
}

export function actCommand<R extends Ruleset>(panel: Panel<R>): DerivedCommand<R> {
  return (commands) =>
    gameCommand<typeof panelOptions, R>({
      ...COMMANDS.act,
      description: 'Do anything from menus: a power, an attack, a skill, a reaction, upkeep, rest or learning',
      examples: ['/act'],
      audience: 'user',
      options: { ...panelOptions, ...answerOptions(panel) },
      run(context, picked) {
        const acting = whoActs(context);
        const ids = acting.map(({ id }) => id);
        const caller = { ...context, view: ids.length > 0 ? asSeenBy(context.view, ids) : context.view };
        const answers = omit(context.call.options, ...Object.keys(panelOptions));
        return { ...draw(context, { panel, commands, caller, acting, picked, answers }), listsDecisions: true };
      },
    });
}
