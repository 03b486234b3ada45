import { COMMANDS } from '#commands/lib/declarations';
import { choice, flag, reference } from '#commands/lib/options';
import { userName } from '#commands/lib/users';
import { NOBODY } from '#rules/scene';
import { actionCommand, newcomerButtons, requireGm, type System, sections } from '#table';
import {
  createGame,
  GameContext,
  type LobbyCommand,
  lobbyCommand,
  ownGame,
  requireFreeThread,
  systemOf,
} from '#table/privileged';
import { mention, Refusal, unmarked } from '#text';

const MOST_GMS = 20;

/** Lists the hashes of the dice secrets. They are posted before any roll, so anyone can check the dice later. */
export function diceCommitments(context: GameContext): string[] {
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
      if (ownGame(context, context.origin.channelId)) {
        throw new Refusal(
          'This channel already has a game. /status shows it. For another, use a thread or /game delete.',
        );
      }
      requireFreeThread(context, context.origin.channelId);
      const system = systemOf(context, options.system);
      const game = createGame(context, system, {
        clock: 0,
        gms: [context.origin.userId],
        settings: {},
        catalogue: [],
        fight: null,
        characters: [],
      });
      const started = GameContext.enter(context, game);
      GameContext.inside(started).ledger.beginGame();
      const { opening } = system.wording;
      const lines = sections(
        [
          `${mention(started.userId)} is the GM. Players, take a ready-made character below, or paste your own. Then /act does the rest.`,
        ],
        opening?.text ? [opening.text] : [],
      );
      const footer = unmarked(diceCommitments(started).join('\n'));
      return started.note({
        card: { title: `A game of ${system.title} begins`, tone: 'success', lines, footer },
        buttons: [...newcomerButtons(system), ...(opening ? [opening.button] : [])],
      });
    },
  });
}

export const gm = actionCommand({
  name: 'game gm',
  description: 'Add or remove a GM. A server manager can take over an abandoned game',
  examples: ['/game gm user:@ana'],
  options: { user: reference('user', 'Who (default: you)'), remove: flag('Remove them instead') },
  aim({ userId, mayChooseGms, view: { gms } }, choices) {
    if (!mayChooseGms) requireGm(userId, gms, 'choose GMs, or else someone who can manage the server');
    return { actorId: NOBODY, options: { user: choices.user ?? userId } satisfies typeof choices };
  },
  resolve(scene, { userId, choices: { user = userId, remove } }) {
    const before = scene.read('gms');
    const changesNothing = remove ? !before.includes(user) : before.includes(user);
    if (changesNothing) {
      throw new Refusal(
        `${mention(user)} is ${remove ? 'not' : 'already'} a GM. The GMs are ${before.map(mention).join(', ')}. Name someone else with user:.`,
      );
    }
    const gms = remove ? before.filter((other) => other !== user) : [...before, user];
    if (gms.length === 0) throw new Refusal('A game needs a GM. Add the new one first.');
    if (gms.length > MOST_GMS) throw new Refusal(`A game has ${MOST_GMS} GMs at most. Remove one first.`);
    scene.write({ gms });
  },
  tell(view) {
    const { user = view.userId, remove } = view.choices;
    const added = view.before.gms.includes(view.userId) ? 'The game has a new GM' : 'The game is taken over';
    const title = remove ? 'A GM steps down' : added;
    const lines = [
      `${userName(view, user)} is ${remove ? 'no longer' : 'now'} a GM.`,
      `GMs: ${view.gms.map((id) => userName(view, id)).join(', ')}`,
    ];
    return { card: { title, tone: 'info', lines } };
  },
});
