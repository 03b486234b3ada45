// A private panel for playing without typing.

import { COMMANDS } from '#commands/lib/declarations';
import { BUTTONS_IN_A_ROW } from '#commands/lib/menus';
import { infoCard } from '#commands/lib/phrases';
import { stateLines } from '#commands/lib/state-lines';
import { asSeenBy, outOfTurn } from '#commands/lib/turn-checks';
import { idsOf, type Ruleset } from '#rules/state';
import { type Button, type Content, type DerivedCommand, type GameContext, gameCommand, omit, sections } from '#table';
import { whoActs } from './actors.ts';
import { lessonLists, mainLists } from './lists.ts';
import { answerOptions } from './options-form.ts';
import { otherChoices, pendingChoices } from './other-choices.ts';
import { list, type Panel, type PanelState, panelOptions, redraw } from './panel.ts';
import { preview, titleOf } from './preview.ts';

const MOST_PENDING = 3;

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
    return { ...infoCard('Running the game', ...lines), buttons: withLastRows(context, state, [], pending) };
  }
  const { lines: plan, buttons, given } = preview(state, who);
  const lists = picked.verb === 'learn' ? lessonLists(state, who, given) : mainLists(state, who);
  const endsRound = caller.isGm && caller.view.fight?.playedOut;
  const notYet = !endsRound && outOfTurn(caller, idsOf(acting));
  const cards = state.panel.cards?.(caller, who) ?? { lines: [], buttons: [] };
  const condition = acting.length > 1 ? [] : [...stateLines(caller.view, who.sheet), ...cards.lines];
  return {
    ...infoCard(titleOf(state, given), ...sections(awaited, notYet ? [notYet] : [], plan, condition)),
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
        const caller = { ...context, view: acting.length > 0 ? asSeenBy(context.view, idsOf(acting)) : context.view };
        const answers = omit(context.call.options, ...Object.keys(panelOptions));
        return { ...draw(context, { panel, commands, caller, acting, picked, answers }), listsDecisions: true };
      },
    });
}
