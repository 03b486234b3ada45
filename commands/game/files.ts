import { byNobody } from '#commands/lib/aims';
import { confirmation } from '#commands/lib/buttons';
import { COMMANDS } from '#commands/lib/declarations';
import { reference } from '#commands/lib/options';
import { plural } from '#commands/lib/phrases';
import { userName } from '#commands/lib/users';
import { gameCommand, Question, sections } from '#table';
import {
  GameContext,
  linkedChannels,
  lobbyCommand,
  ownGame,
  placeImport,
  removeGame,
  requireFreeThread,
  requireGmOrManager,
  stagedImport,
  stageImport,
} from '#table/privileged';
import { code } from '#text';
import { diceCommitments } from './start.ts';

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
    const outcome = imported.perform(
      {
        specs: [],
        parse: () => ({}),
        aim: byNobody,
        // An export holds no reminder timers, so the imported game starts new ones.
        restartsWaits: () => true,
        resolve: (scene, { userId }) => scene.write({ gms: [...new Set([userId, ...scene.read('gms')])] }),
        tell(view) {
          const arrived = [`It has ${contents}.`, `GMs: ${view.gms.map((gm) => userName(view, gm)).join(', ')}`];
          const lines = sections(arrived, diceCommitments(imported));
          return { card: { title: `A game of ${system.title} is imported`, tone: 'success', lines } };
        },
      },
      'note',
    );
    if (old) removeGame(context, old);
    placeImport(context, game, channels);
    return { ...outcome, erased: old !== undefined };
  },
});
