import { flag, text } from '#commands/lib/options';
import { firstOf, infoCard, plural, successCard } from '#commands/lib/phrases';
import { gameCommand, sections } from '#table';
import { faultsIn, GameContext, PROOF, readCommitment, type Series } from '#table/privileged';
import { code, Refusal } from '#text';

export const commitment = gameCommand({
  name: 'dice commitment',
  description: 'Show the commitments that fix this game’s coming dice',
  examples: ['/dice commitment'],
  audience: 'channel',
  options: {},
  run(context) {
    const { ledger } = GameContext.inside(context);
    const how =
      'Each is the SHA-256 of a secret that already decides every roll. Keep a copy, and check it after /dice reveal.';
    return infoCard('The dice are committed', ...sections(ledger.commitments(), [how, PROOF]));
  },
});

export const reveal = gameCommand({
  name: 'dice reveal',
  description: 'Publish the secret behind the dice so far, and commit to a new one',
  examples: ['/dice reveal'],
  gmOnly: true,
  audience: 'channel',
  options: { secret: flag('Reveal the hidden dice instead: those of secret rolls and NPCs') },
  run(context, { secret: hidden }) {
    const { ledger } = GameContext.inside(context);
    const stream = hidden ? 'hidden' : 'open';
    ledger.commit(stream);
    const revealed = ledger
      .reveal(stream)
      .map(({ commitment, secret, count, state }) => [
        `Commitment: ${code(commitment)}`,
        `Secret: ${code(secret ?? '')}`,
        `It made ${plural(count, 'roll')}${state === 'retired' ? ' before the backup that this game was restored from. Any later ones were lost' : ''}.`,
      ]);
    const next = [`Next commitment: ${code(ledger.commit(stream))}`, '/dice verify checks the rolls.'];
    return context.note(successCard(`The ${stream} dice are revealed`, ...sections(...revealed, next)));
  },
});

function chosen(all: readonly Series[], copied: string | undefined): Series {
  const wanted = copied && readCommitment(copied);
  const series = wanted ? all.find((one) => one.commitment === wanted) : all.findLast(({ secret }) => secret !== null);
  if (!series && wanted)
    throw new Refusal('This game has no such commitment. Copy it whole from the card that posted it.');
  if (!series?.secret) throw new Refusal('Those dice are not revealed yet. Ask the GM to use /dice reveal.');
  return series;
}

export const verify = gameCommand({
  name: 'dice verify',
  description: 'Check every roll of a revealed secret',
  examples: ['/dice verify'],
  audience: 'channel',
  options: { commitment: text('A commitment that you copied earlier (default: the last one revealed)', 100) },
  run(context, options) {
    const { ledger } = GameContext.inside(context);
    const series = chosen(ledger.series(), options.commitment);
    const faults = faultsIn(series, ledger.rolls(series));
    if (faults.length > 0)
      return { card: { title: 'The dice do not check out', tone: 'failure', lines: firstOf(faults, 5) } };
    const matches = `The secret matches ${code(series.commitment)}, every face follows from it, and no roll is missing.`;
    const advice = 'To check without trusting the bot, run psibot verify on an export.';
    return successCard(`${plural(series.count, 'roll')} checked, and all are true`, matches, PROOF, advice);
  },
});
