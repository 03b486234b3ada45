import { describe, expect, test } from 'vitest';
import { gameJson } from '#table/pipeline/queries';
import { readAddress } from '#terminal/line';
import { replyJson } from '#terminal/text';
import { deadlyGame, missedInRandomPlay, Run, SKIP_MS, USERS } from '#test/support/random-decisions.ts';

const KINDS = ['turn', 'save', 'roll', 'request', 'whisper'];

const originOf = (user) => readAddress(`@${user}`).origin;
const textOf = (...messages) => replyJson({ messages }).text;
const idOf = ({ key, user, secret }) => `${key} of ${user}${secret ? ', in secret' : ''}`;
const without = (list, others) =>
  list.filter((one) => !others.some((other) => other.key === one.key && other.user === one.user));
const sheetsOf = (run) => gameJson(run.game.table, originOf('gm')).characters;
const isDown = ({ dead, dying, unconscious } = {}) => Boolean(dead || dying || unconscious);

/** What a user reads in private: in the reply if it is theirs, and with their next commands. */
function privateText(run, user) {
  const own = run.last.user === user ? run.last.reply.messages : [];
  // One reply has room for only so many notices.
  const next = run.peek(`@${user} /dice commitment`, 3).reply.messages;
  return textOf(...[...own, ...next].filter((message) => message.private));
}

/** The lines by which an owner answers each kind. Any other ending must be asked about or told. */
const ANSWERS = {
  turn: /\/(attack|activate|recover|fight|time)|press (Pass|Next round|Defend|Parry|Go ahead|On my turn|Do it anyway)/,
  save: /press (Take the hit|Buy off|Possibility|Defend|Parry|Last Resort)/,
  roll: /press (Roll|Cancel)/,
  request: /press (Approve|Go ahead|Decline)/,
  whisper: /press (Answer|Dismiss)|\/whisper/,
};
/** Whoever takes an entry back, or corrects it, reads on their own card what that has done. */
const REWRITES = /\/(undo|fix)|press (Undo|Redo)/;

/** Whether a line of a notice is about this decision. */
function isAbout(line, { kind, name, entry }) {
  const topic = {
    turn: /turn|round/,
    save: /Buy off|Defend|Parry|Last Resort|Possibility/,
    request: /request|reaction/,
  };
  return line.includes(name ?? 'round') && (topic[kind]?.test(line) ?? line.includes(`entry ${entry}`));
}

/** How a decision came to leave the list, judged only by what people typed and read. */
function endingOf(run, old, { command, question }) {
  const { user, line, pings, text } = run.last;
  const isOwn = user === old.user;
  if (isOwn && ANSWERS[old.kind].test(line)) return 'answered';
  if (isOwn && REWRITES.test(command)) return 'taken back';
  if (isOwn && old.kind === 'save' && line.includes('/recover') && !isDown(sheetsOf(run)[old.name])) return 'rested';
  if (isOwn && old.kind === 'save' && namesAtRisk(question).includes(old.name)) return 'asked';
  if (pings.includes(old.user)) return 'pinged';
  if (isOwn && old.turn && text.includes('Waiting for')) return 'read';
  if (isOwn && text.split('\n').some((said) => /dropped|no longer|too late/.test(said) && isAbout(said, old)))
    return 'read';
  if (
    privateText(run, old.user)
      .split('\n')
      .some((said) => isAbout(said, old))
  )
    return 'noticed';
  if (old.turn && privateText(run, old.user).includes('changed whose turn it was')) return 'noticed';
  // The card of a user's own command names the character whom it has healed, handed over or taken out of the fight.
  if (isOwn && /\/character|\/fight remove/.test(command) && command.includes(old.name)) return 'own doing';
  return undefined;
}

/** Reads `Boss, Guard 1–2`, and the other ways to list a group. */
function namesIn(text = '') {
  let group = '';
  return (text.match(/\b[A-Z][a-z]+( \d)?|\d/g) ?? []).map((word) => {
    if (/^\d/.test(word)) return `${group} ${word}`;
    [group] = word.split(' ');
    return word;
  });
}

const matches = (text, pattern) => [...text.matchAll(pattern)].map(([, found]) => found);
const namesAtRisk = (question = '') => matches(question, /could still save (.*)\./g).flatMap(namesIn);

function checkOpening(run, one, before) {
  const { user, pings, buttons } = run.last;
  if (one.secret) {
    const heard = privateText(run, 'gm');
    const seenOnCard =
      user === 'gm' && (one.kind === 'turn' || buttons.some((label) => label.startsWith(`Take the hit (${one.name}`)));
    expect(
      seenOnCard ||
        heard
          .split('\n')
          .some((line) => /could still change|can still|your turn/.test(line) && namesIn(line).includes(one.name)),
      `the GM hears of ${idOf(one)}`,
    ).toBe(true);
    return;
  }
  // A user's characters share one ping in each turn of a fight.
  const isAwaitedAlready = one.turn && before.some((old) => old.turn === one.turn && old.user === one.user);
  expect(
    user === one.user || pings.includes(one.user) || Boolean(isAwaitedAlready),
    `the owner hears of ${idOf(one)}`,
  ).toBe(true);
}

/** The posts that wait to be played, in kept commands and in requests. */
function postsIn(run) {
  const requests = run.list.flatMap(({ request, askerId }) => (request ? { userId: askerId, call: request.call } : []));
  return [...run.kept, ...requests].flatMap(({ userId, call }) =>
    call.options.note ? { user: userId, key: call.options.note } : [],
  );
}

function checkingEndings(run, count) {
  /** The line that led to the question that a press answers, and that question. */
  let cause = {};
  const step = (line) => {
    const [before, posts, sheets, previous] = [run.list, postsIn(run), sheetsOf(run), run.last];
    const { user, reply, pings } = run.play(line);
    const after = run.list;
    const isAnswer =
      previous?.ok === false &&
      previous.user === user &&
      previous.buttons.some((label) => line.endsWith(`press ${label}`));
    cause = isAnswer
      ? { command: cause.command, question: `${cause.question ?? ''}\n${previous.text}` }
      : { command: line };

    for (const one of line === 'reimport' ? [] : without(after, before)) {
      checkOpening(run, one, before);
      count(`${one.kind} opened`);
    }
    for (const old of without(before, after)) {
      const ending = endingOf(run, old, cause);
      expect(ending, `${idOf(old)} (${old.name}) ends in silence`).toBeDefined();
      count(`${old.kind} closed`, ending);
      if (old.askerId && old.askerId !== user && !after.some(({ key }) => key === old.key))
        expect(pings, `whoever asked for ${idOf(old)} is pinged`).toContain(old.askerId);
      if (old.kind !== 'save' || !isDown(sheets[old.name])) continue;
      if (/^(@gm )?(\/time|\/fight (next|end)|press (Next round|Clear the fallen))/.test(cause.command)) {
        expect(namesAtRisk(cause.question), `the GM is asked before ${idOf(old)} closes`).toContain(old.name);
        count('GM asked');
      }
      if (!user)
        expect(run.now - old.since, `the bot waits before it closes ${idOf(old)}`).toBeGreaterThanOrEqual(SKIP_MS);
    }
    for (const { user: writer, key: post } of without(posts, postsIn(run))) {
      const isPlayed = textOf(...reply.messages.filter((message) => !message.private)).includes(post);
      if (!isPlayed) expect(privateText(run, writer), `${writer} gets their post back`).toContain(post);
      count(isPlayed ? 'post played' : 'post given back');
    }
  };
  return { run, step };
}

/** The decisions that a card's text tells of, by kind. A line that counts the rest stands for that many. */
function toldIn(text) {
  const more = (what) => Number(matches(text, new RegExp(`…and (\\d+) more${what}$`, 'gm'))[0] ?? 0);
  const whispers = text.match(/^Waiting for your answer\n((\d+ .*\n?)*)/m)?.[1] ?? '';
  return {
    turns: matches(text, /(?:^Waiting for|^It is your turn, as|Also waiting for) (?!your)([^.]*)\./gm)
      .flatMap(namesIn)
      .sort(),
    ownTurns: matches(text, /^It is your turn, as ([^.]*)\./gm)
      .flatMap(namesIn)
      .sort(),
    roundEnd: /^(The round is played out|Waiting for the GM to end the round)/m.test(text),
    saves: [
      ...new Set(
        matches(text, /^(.*?) (?:(?:is|has) .*, but .* could still change|can still react too)/gm).flatMap(namesIn),
      ),
    ].sort(),
    asks: matches(text, /^The GM asks for .*, from (.*)\.$/gm).map((names) => namesIn(names).sort()),
    moreAsks: more(' rolls\\.'),
    moreRequests: more(' wait for the GM\\.'),
    whispers: whispers.split('\n').filter(Boolean).length + more(''),
    unanswered: matches(text, /^The GM has yet to answer (.*)\.$/gm)
      .flatMap(namesIn)
      .sort(),
  };
}

/** What a card should tell `reader` of these decisions. The board has no reader. */
function checkCard(where, { card, buttons }, shown, reader, { most, hidden }) {
  // A recap goes on to quote old cards.
  const [text] = textOf({ card, buttons, events: [] }).split('\n\n');
  const of = (kind) => shown.filter((one) => one.kind === kind);
  const names = (list) =>
    [...new Set(list.flatMap(({ name }) => (name && (reader === 'gm' || !hidden.includes(name)) ? name : [])))].sort();
  const asks = [...new Set(of('roll').map(({ entry }) => entry))];
  const isOwn = (asked) => Number(of('roll').some(({ entry, user }) => entry === asked && user === reader));
  const ownFirst = asks.toSorted((a, b) => isOwn(b) - isOwn(a));
  expect(toldIn(text), `${where} for ${reader}:\n${text}\n`).toEqual({
    turns: names(of('turn')),
    ownTurns: names(of('turn').filter(({ user }) => user === reader)),
    roundEnd: of('turn').some(({ name }) => !name),
    saves: names(of('save')),
    asks: ownFirst.slice(0, most).map((asked) => names(of('roll').filter(({ entry }) => entry === asked))),
    moreAsks: Math.max(0, asks.length - most),
    moreRequests: Math.max(0, of('request').length - most),
    whispers: reader === 'gm' ? of('whisper').length : 0,
    unanswered: reader === 'gm' ? [] : names(of('whisper')),
  });
  const labelled = (start) => buttons.filter(({ label }) => label.startsWith(start)).length;
  const requests = reader === 'gm' ? labelled('Decline') : matches(text, /(It waits for the GM)/g).length;
  if (where === '/act' && reader === 'gm') expect(requests > 0, `${where} has requests`).toBe(of('request').length > 0);
  else expect(requests, `the requests in ${where} for ${reader}`).toBe(Math.min(most, of('request').length));
  if (!reader) return;
  for (const [kind, label] of Object.entries({ save: 'Take the hit', roll: 'Roll (', whisper: 'Answer (' })) {
    const maySettle = of(kind).some(({ user }) => reader === 'gm' || user === reader);
    expect(labelled(label) > 0, `${where} for ${reader} has ${label}`).toBe(maySettle);
  }
}

function checkViews(run, readers) {
  const { list, characters, game } = run;
  const hidden = characters.filter((one) => one.hidden).map(({ name }) => name);
  const open = list.filter(({ secret }) => !secret);
  const fight = gameJson(game.table, originOf('gm')).fight;
  const awaited = list.filter(({ kind }) => kind === 'turn').map(({ name }) => name);
  expect(awaited.toSorted(), 'the turns').toEqual(
    fight?.waiting.length === 0 ? [undefined] : (fight?.waiting.toSorted() ?? []),
  );
  for (const { kind, name, user, secret } of list) {
    const isPlayers = ['turn', 'save', 'roll'].includes(kind) && !secret;
    expect(user, `the owner of ${name}’s ${kind}`).toBe(
      (isPlayers && characters.find((one) => one.name === name)?.owner) || 'gm',
    );
  }

  checkCard('the board', run.board, open, undefined, { most: 3, hidden });
  for (const reader of readers) {
    const own = list.filter(({ user }) => user === reader);
    expect(gameJson(game.table, originOf(reader)).decisions).toEqual(
      own.map(({ kind, name = null }) => ({ kind, character: name })),
    );
    const recap = run.peek(`@${reader} /recap`);
    checkCard('/recap', recap.reply.messages[0], reader === 'gm' ? list : open, reader, { most: 10, hidden });
    expect(recap.text.includes('Nothing is awaited of you'), `${reader} is awaited`).toBe(!fight && own.length === 0);
    const act = run.peek(`@${reader} /act`);
    const asked = list.filter(({ user, request, askerId }) => user === reader || (request && askerId === reader));
    // A player who has handed over their last character has no panel.
    if (act.ok) checkCard('/act', act.reply.messages[0], asked, reader, { most: 3, hidden });
    else expect(asked, `/act for ${reader}: ${act.text}`).toEqual([]);
  }
}

/** An import works the list out from the journal and the state. Only a turn's age is lost. */
function checkRebuilt(run) {
  const essence = ({ list }) =>
    Object.fromEntries(
      list.map(({ since, reminded, heard, entry, ...one }) => [one.key, one.turn ? one : { entry, ...one }]),
    );
  const copy = new Run(run.imported());
  // A kept command that an undo has left waiting is played on import, which moves the copy on.
  if (/^Log\n(?!\d+ A game of)/m.test(copy.peek('/log').text)) return;
  expect(essence(run), 'the rebuilt list').toEqual(essence(copy));
  copy.game.close();
}

/** Looks and imports are slow. So by default the users take turns to look, and the list is rebuilt only now and then. */
function checkingViews(run, count) {
  const rebuildsEvery = process.env.FUZZ ? 2 : 10;
  let looks = 0;
  const step = (line) => {
    const before = run.list;
    run.play(line);
    if (/^re(start|import)$/.test(line)) expect(run.list.map(idOf).sort(), line).toEqual(before.map(idOf).sort());
    // A look or a private refusal changes nothing.
    const isIdle = line.endsWith('/recap') || (!run.last.ok && run.last.private);
    if (isIdle) expect(run.list.map(idOf), line).toEqual(before.map(idOf));
    else checkViews(run, process.env.FUZZ ? USERS : [USERS[looks++ % USERS.length]]);
    if (run.script.length % rebuildsEvery === 0) checkRebuilt(run);
    for (const { kind } of run.list) count(kind);
  };
  return { run, step };
}

describe.each([
  ['torg', { endings: 4, views: 2 }],
  ['alternity', { endings: 5, views: 3 }],
])('in random games of %s', (id, seeds) => {
  const open = deadlyGame(id, 2);

  test('the owner of a decision hears when it opens, and when it ends unanswered', () => {
    const everyKind = KINDS.flatMap((kind) => [`${kind} opened`, `${kind} closed`]);
    const wanted = [...everyKind, 'answered', 'pinged', 'noticed', 'GM asked', 'post given back'];
    const begin = (count) => checkingEndings(new Run(open()), count);
    expect(missedInRandomPlay(id, { seed: seeds.endings, length: 55, wanted }, begin)).toEqual([]);
  });

  test('/act, /recap, the board and a rebuilt list agree with the list', () => {
    const begin = (count) => checkingViews(new Run(open()), count);
    expect(missedInRandomPlay(id, { seed: seeds.views, length: 20, wanted: KINDS }, begin)).toEqual([]);
  });
});
