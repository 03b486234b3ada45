import {
  type AmendmentWording,
  type Button,
  type Caller,
  type Card,
  type Content,
  type Difference,
  inTurns,
  keyOfRequest,
  sections,
} from '#table';
import { bold, clip, listNames } from '#text';
import { answers, answersTo } from './approval.ts';
import { layoutOf, unbroken } from './blocks.ts';
import { firstOf } from './phrases.ts';
import { stateLines } from './state-lines.ts';

/** Shown to players who saw a roll, when only the GM may see the corrected version. */
const WITHDRAWN: Content = {
  card: { title: 'A roll is withdrawn', tone: 'warning', lines: ['What its card showed no longer stands.'] },
};

function listed(differences: readonly Difference[], dropped: string): string[] {
  const outcome = ({ was, now = dropped, passesOver, renamed }: Difference): string => {
    if (renamed.length > 0) return renamed.map((copy) => `its ${copy.was} becomes ${copy.now}`).join(', ');
    if (now !== was) return now;
    return passesOver.length > 0 ? `with no turn for ${listNames(passesOver)}` : 'with another result';
  };
  const lines = differences.map((one) => `${bold(one.entry)} ${clip(one.was, 80)} → ${bold(clip(outcome(one), 80))}`);
  return firstOf(lines, 8);
}

/**
 * Builds the text of the cards for a reaction or a /fix. `what` names the change, as in “That correction”.
 * `notice` gives the first line of the new card.
 */
export function amendmentWording(
  { call, isGm }: Pick<Caller, 'call' | 'isGm'>,
  what: () => string,
  notice?: (seesChoices: boolean, hasNewSheets: boolean) => string,
): AmendmentWording {
  return {
    tell({ view, content = WITHDRAWN, differences, since, seesChoices, hasNewSheets }) {
      const later = differences.length > 0 ? listed(differences, 'dropped') : [];
      const blocks = since.map(({ character, before }) => ({
        name: `${character.name}, as things now stand`,
        story: [],
        state: stateLines(view, character.sheet, before),
      }));
      const lines = sections(
        [...(notice ? [notice(seesChoices, hasNewSheets)] : []), ...content.card.lines],
        later.length > 0 ? [bold('Later entries change'), ...later] : [],
        ...blocks.map(unbroken),
      );
      const { layout: old } = content;
      const spare = (): string[] => inTurns([old?.spare() ?? [], [...later, ...layoutOf(blocks, 0).spare()]]);
      const layout = old && { count: old.count, spare };
      return { ...content, layout, card: { ...content.card, lines } };
    },
    ask(differences, watch) {
      const lines = [`${what()} would change what has happened since.`, ...listed(differences, 'would be dropped')];
      const card: Card = { title: '', tone: 'warning', lines: [...lines, 'Nothing happens until a GM goes ahead.'] };
      const { characterId } = call;
      const request = {
        label: 'Go ahead',
        call: { ...call, page: undefined, confirmed: true },
        watch,
        characterId,
        lines,
      };
      if (isGm) return { card, buttons: answers(request) };
      const asGm = { ...call, page: 0, requestKey: keyOfRequest(call) };
      const details: Button = { label: 'GM view', call: asGm, gmOnly: true, reuse: 'always', watch };
      return { card, request, buttons: [...answersTo(request), details] };
    },
  };
}
