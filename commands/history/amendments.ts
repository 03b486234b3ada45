import { answers, answersTo, gmViewButton } from '#commands/lib/approval';
import { layoutOf, unbroken } from '#commands/lib/blocks';
import { firstOf, warningCard } from '#commands/lib/phrases';
import { stateLines } from '#commands/lib/state-lines';
import { type AmendmentWording, type Caller, type Difference, inTurns, sections } from '#table';
import { bold, clip, listNames } from '#text';

/** Shown to players who saw a roll, when only the GM may see the corrected version. */
const WITHDRAWN = warningCard('A roll is withdrawn', 'What its card showed no longer stands.');

function listed(differences: readonly Difference[], dropped: string): string[] {
  const outcome = ({ was, now = dropped, passesOver, renamed }: Difference): string => {
    if (renamed.length > 0) return renamed.map((copy) => `its ${copy.was} becomes ${copy.now}`).join(', ');
    if (now !== was) return now;
    return passesOver.length > 0 ? `with no turn for ${listNames(passesOver)}` : 'with another result';
  };
  const lines = differences.map((one) => `${bold(one.entry)} ${clip(one.was, 80)} → ${bold(clip(outcome(one), 80))}`);
  return firstOf(lines, 8);
}

type Asker = Pick<Caller, 'call' | 'isGm'>;
type Notice = (seesChoices: boolean, hasNewSheets: boolean) => string;

/** `what` names the change, as in “That correction”. `notice` gives the first line of the new card. */
export function amendmentWording({ call, isGm }: Asker, what: () => string, notice?: Notice): AmendmentWording {
  return {
    tell({ view, content = WITHDRAWN, differences, since, seesChoices, hasNewSheets }) {
      const later = listed(differences, 'dropped');
      const blocks = since.map(({ character: { name, sheet }, before }) => {
        return { name: `${name}, as things now stand`, story: [], state: stateLines(view, sheet, before) };
      });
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
      const content = warningCard('', ...lines, 'Nothing happens until a GM goes ahead.');
      const confirmed = { ...call, page: undefined, confirmed: true };
      const request = { label: 'Go ahead', call: confirmed, watch, characterId: call.characterId, lines };
      if (isGm) return { ...content, buttons: answers(request) };
      return { ...content, request, buttons: [...answersTo(request), gmViewButton(call, watch)] };
    },
  };
}
