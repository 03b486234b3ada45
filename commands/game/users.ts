// The commands that change a user's place in a game.

import { confirmation } from '#commands/lib/buttons';
import { flag, reference } from '#commands/lib/options';
import { infoCard, plural, userName } from '#commands/lib/phrases';
import { NOBODY } from '#rules/scene';
import { actionCommand, Question, requireGm } from '#table';
import { forgetUser, gamesKnowing, lobbyCommand } from '#table/privileged';
import { mention, Refusal } from '#text';

const MOST_GMS = 20;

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
    const advice = `The GMs are ${before.map(mention).join(', ')}. Name someone else with user:.`;
    if (changesNothing) throw new Refusal(`${mention(user)} is ${remove ? 'not' : 'already'} a GM. ${advice}`);
    const gms = remove ? before.filter((other) => other !== user) : [...before, user];
    if (gms.length === 0) throw new Refusal('A game needs a GM. Add the new one first.');
    if (gms.length > MOST_GMS) throw new Refusal(`A game has ${MOST_GMS} GMs at most. Remove one first.`);
    scene.write({ gms });
  },
  tell(view) {
    const { user = view.userId, remove } = view.choices;
    const added = view.before.gms.includes(view.userId) ? 'The game has a new GM' : 'The game is taken over';
    const title = remove ? 'A GM steps down' : added;
    const gms = view.gms.map((id) => userName(view, id)).join(', ');
    return infoCard(title, `${userName(view, user)} is ${remove ? 'no longer' : 'now'} a GM.`, `GMs: ${gms}`);
  },
});

export const forgetMe = lobbyCommand({
  name: 'forget-me',
  description: 'Erase you and your characters from every game',
  examples: ['/forget-me'],
  options: {},
  run(context) {
    if (!context.call.confirmed) {
      const question = `Erase your characters, your place as a GM and your log entries, in ${plural(gamesKnowing(context), 'game')} on all servers? This cannot be undone.`;
      throw new Question(question, [confirmation('Forget me', context)]);
    }
    const staleBoards = forgetUser(context);
    const line =
      'You are in no game or log now. Others’ entries stay, and call your characters “Someone”. Messages that the bot posted stay in Discord, where a moderator can delete them.';
    return { private: infoCard('You are forgotten', line), erased: true, rescheduled: true, staleBoards };
  },
});
