// The commands that start, export, import and delete a whole game.

import { byNobody } from '#commands/lib/aims';
import { confirmation } from '#commands/lib/buttons';
import { COMMANDS } from '#commands/lib/declarations';
import { choice, reference } from '#commands/lib/options';
import { firstOf, plural, successCard, userName, warningCard } from '#commands/lib/phrases';
import { type Action, gameCommand, newcomerButtons, Question, type System, sections } from '#table';
import {
  createGame,
  GameContext,
  type LobbyCommand,
  linkedChannels,
  lobbyCommand,
  ownGame,
  placeImport,
  removeGame,
  requireFreeThread,
  requireGame,
  requireGmOrManager,
  stagedImport,
  stageImport,
  systemOf,
} from '#table/privileged';
import { channelMention, code, mention, Refusal, unmarked } from '#text';

/** Lists the hashes of the dice secrets. They are posted before any roll, so anyone can check the dice later. */
function diceCommitments(context: GameContext): string[] {
  const { ledger } = GameContext.inside(context);
  return ['The dice are fixed in advance, and /dice verify checks them against these.', ...ledger.commitments()];
}

export function startCommand(systems: readonly System[]): LobbyCommand {
  const ids = systems.map(({ id }) => id);
  return lobbyCommand({
    ...COMMANDS.startGame,
    description: 'Start a game in this channel, with you as its GM',
    examples: ids.map((id) => `/game start system:${id}`),
    options: { system: choice('The game to play', ids).unwrap() },
    run(context, options) {
      const { channelId, userId } = context.origin;
      const advice = '/status shows it. For another, use a thread or /game delete.';
      if (ownGame(context, channelId)) throw new Refusal(`This channel already has a game. ${advice}`);
      requireFreeThread(context, channelId);
      const system = systemOf(context, options.system);
      const state = { clock: 0, gms: [userId], settings: {}, catalogue: [], fight: null, characters: [] };
      const game = createGame(context, system, state);
      const started = GameContext.enter(context, game);
      GameContext.inside(started).ledger.beginGame();
      const { opening } = system.wording;
      const welcome = `${mention(userId)} is the GM. Players, take a ready-made character below, or paste your own. Then /act does the rest.`;
      const lines = sections([welcome], opening?.text ? [opening.text] : []);
      const footer = unmarked(diceCommitments(started).join('\n'));
      return started.note({
        card: { title: `A game of ${system.title} begins`, tone: 'success', lines, footer },
        buttons: [...newcomerButtons(system), ...(opening ? [opening.button] : [])],
      });
    },
  });
}

function size(characters: number, entries: number): string {
  return `${plural(characters, 'character')} and ${plural(entries, 'entry', 'entries')}`;
}

export const exportCommand = gameCommand({
  name: 'game export',
  description: 'Download the whole game, history included',
  examples: ['/game export'],
  gmOnly: true,
  audience: 'user',
  options: {},
  run(context) {
    const { view, number } = context;
    const { game } = GameContext.inside(context);
    const { bytes, entries, oversize } = context.export();
    const reader = oversize
      ? `It is too large for /game import, so a host reads it with ${code('psibot import')}.`
      : '/game import reads it.';
    const lines = [
      `It holds ${size(view.characters.length, entries)}, NPCs and secret rolls included. ${reader}`,
      'Only dice that /dice reveal has opened can be checked in it.',
    ];
    const file = { name: `psibot-${view.system.id}-${game.id}-entry-${number - 1}.json.gz`, bytes };
    return { card: { title: 'The game is exported', tone: 'success', lines }, file };
  },
});

export const importCommand = lobbyCommand({
  ...COMMANDS.importGame,
  description: 'Bring an exported game into this channel',
  examples: ['/game import file:game.json.gz'],
  options: { file: reference('file', 'A file from /game export').unwrap() },
  run(context, _options, actionOf) {
    const { channelId } = context.origin;
    const old = ownGame(context, channelId);
    if (old) requireGmOrManager(context, old, 'replace this channel’s game');
    else requireFreeThread(context, channelId);
    const gameId = context.call.gameId ?? stageImport(context, actionOf, context.file ?? new Uint8Array());
    const game = stagedImport(context, gameId);
    const staged = new GameContext(context, game, 'channel');
    const { system, known } = staged.view;
    const contents = size(known.length, staged.number - 1);
    if (old && !context.call.confirmed) {
      const question = `This channel has a game. Delete it for good, and put in its place the ${system.title} game in the file (${contents})?`;
      throw new Question(question, [confirmation('Replace', { call: { ...context.call, gameId } })]);
    }
    const channels = old ? linkedChannels(context, old) : [channelId];

    // The game gets its channels last, because this first entry commits before it searches the journal.
    const imported = GameContext.enter(context, game);
    const arrival: Action = {
      specs: [],
      parse: () => ({}),
      aim: byNobody,
      // An export holds no reminder timers, so the imported game starts new ones.
      restartsWaits: () => true,
      resolve: (scene, { userId }) => scene.write({ gms: [...new Set([userId, ...scene.read('gms')])] }),
      tell(view) {
        const arrived = [`It has ${contents}.`, `GMs: ${view.gms.map((gm) => userName(view, gm)).join(', ')}`];
        return successCard(`A game of ${system.title} is imported`, ...sections(arrived, diceCommitments(imported)));
      },
    };
    const outcome = imported.perform(arrival, 'note');
    if (old) removeGame(context, old);
    placeImport(context, game, channels);
    return { ...outcome, erased: old !== undefined };
  },
});

export const deleteGame = lobbyCommand({
  name: 'game delete',
  description: 'Delete the game for good, history included',
  examples: ['/game delete'],
  gmOnly: true,
  options: {},
  run(context) {
    const game = requireGame(context);
    requireGmOrManager(context, game, 'delete the game');
    if (!context.call.confirmed) {
      const where = firstOf(linkedChannels(context, game).map(channelMention), 10).join(', ');
      const question = `Delete the game in ${where}, with every character and all its history? This cannot be undone. /game export keeps a copy.`;
      throw new Question(question, [confirmation('Delete', context)]);
    }
    removeGame(context, game);
    return { open: warningCard('The game is deleted', '/game start begins another.'), erased: true };
  },
});
