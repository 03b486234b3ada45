// Random play that opens and closes decisions often. Each move is chosen in view of the game, and written as terminal
// lines, so a failure prints a script. `restart` reopens the database, and `reimport` moves the game to a new table.
import assert from 'node:assert/strict';
import fc from 'fast-check';
import { charactersOf } from '#store/characters';
import { keptCalls } from '#store/waits';
import { decisionsIn } from '#table/decisions/list';
import { currentBoard, placeBoard } from '#table/pipeline/board';
import { readAddress } from '#terminal/line';
import { say } from '#terminal/say';
import { replyJson } from '#terminal/text';
import { armedGame, openGame, playedOnce, upload } from './table.ts';

export const USERS = ['gm', 'ana', 'ben'];
export const SKIP_MS = 3 * 3_600_000;
export const REACTION = /^(Buy off|Defend|Parry|Last Resort|Possibility)/;
const GAME = 1;
const MOST_GAMES = 60;

const SYSTEMS = {
  torg: {
    heroes: ['Mara', 'Teo'],
    sheet: (name, points) => `/character torg name:${name} possibilities:${points}`,
    skill: 'fire combat',
    weapon: 'damage:21',
    power: 'Probe',
    check: 'skill:find difficulty:10',
    faces: { hit: 15, miss: 2 },
    improve: 'Possibility dice:19',
    healed: 'wounds:0 physical-shock:0 k:false o:false',
    damage: ['12', '19', '27'],
    corrections: ['dn-modifier:20', 'dn-modifier:-20', 'amount:1', 'amount:27'],
    starts: ['first:villains', 'first:heroes'],
  },
  alternity: {
    heroes: ['Ilse', 'Kell'],
    sheet: (name, points) => `/character alternity name:${name} personality:13 last-resort:${points}`,
    skill: 'Pistol',
    weapon: 'damage:d4+4w/d4+9w/d4+3m',
    power: 'Contact',
    check: 'skill:Climb',
    faces: { hit: 4, miss: 19 },
    improve: 'Last Resort',
    healed: 'wounds:0 stun:0 mortal:0',
    damage: ['3w', '12w', '9m'],
    corrections: ['steps:7', 'steps:-5', 'amount:1s', 'amount:12w'],
    starts: [''],
  },
};

/** Returns a function that opens a game in which everyone has a heavy weapon, and each NPC has `points` to spend. */
export function deadlyGame(id, points) {
  const { sheet, skill, weapon, heroes } = SYSTEMS[id];
  const arm = (user) => [
    `@${user} /skill name:${skill} value:14`,
    `@${user} /weapon name:Cannon ${weapon} skill:${skill}`,
  ];
  return playedOnce(() => {
    const game = armedGame(id);
    game.attempt('/character delete character:Guard 3');
    game.play(
      'press Delete',
      ...['Guard 1', 'Guard 2'].map((name) => sheet(name, points)),
      ...[`${sheet('Spy', points)} hidden:true`, ...arm('gm')],
      ...[`${sheet('Boss', points)} npc:true`, ...arm('gm')],
      ...[`@ana ${sheet(heroes[0], 2)}`, ...arm('ana')],
      ...[`@ben ${sheet(heroes[1], 2)}`, ...arm('ben')],
      '/game settings pace:gm nudge:1h skip:3h',
    );
    return game;
  });
}

/** A game that outlives its restarts. Its real time moves a second with each line, so no run depends on the machine. */
export class Run {
  script: string[] = [];
  now = Date.UTC(2030, 0, 1);

  constructor(game) {
    this.#use(game);
  }

  #use(game) {
    this.game?.close();
    this.game = game;
    this.sql = game.table.services.sql;
    game.table.services.now = () => this.now;
    placeBoard(game.table, GAME, 'table', '1');
  }

  get list() {
    const { characters } = this;
    const nameOf = ({ characterId }) => characters.find(({ id }) => id === characterId)?.name;
    return decisionsIn(this.sql, GAME).map((one) => ({ ...one, name: nameOf(one), user: one.owner ?? 'gm' }));
  }

  get characters() {
    return charactersOf(this.sql, GAME).map((data) => JSON.parse(data));
  }

  get kept() {
    return keptCalls(this.sql, GAME).map(({ userId, call }) => ({ userId, call: JSON.parse(call) }));
  }

  get board() {
    return currentBoard(this.game.table, GAME).message;
  }

  /** Plays a line and takes it back, since even a look uses up its user's notices. */
  peek(line, times = 1) {
    this.sql.db.exec('BEGIN');
    const replies = Array.from({ length: times }, () => say(this.game.table, line).reply);
    this.sql.db.exec('ROLLBACK');
    const reply = { ...replies[0], messages: replies.flatMap(({ messages }) => messages) };
    return { ...replyJson(reply), reply };
  }

  /** A new table with an export of this game. */
  imported() {
    const game = openGame();
    game.table.services.now = () => this.now;
    const { ok, text } = game.send('', upload('game import', this.peek('/game export').reply.file.bytes));
    assert.ok(ok, text);
    return game;
  }

  play(line) {
    this.script.push(line);
    this.now += 1000;
    if (line === 'restart') this.#use(openGame(this.game.save()));
    if (line === 'reimport') this.#use(this.imported());
    const result = this.game.attempt(/^re(start|import)$/.test(line) ? 'wait 1s' : line);
    const { services } = this.game.table;
    this.now = services.now();
    services.now = () => this.now;
    const user = /^(wait|restart|reimport)/.test(line) ? undefined : readAddress(line).origin.userId;
    this.last = { ...result, line, user };
    return this.last;
  }
}

/** Each move is a weight, and a generator of lines that may read the reply to its previous line. */
function movesOf(run, id, pick, sparesNpcs) {
  const { heroes, power, check, faces, improve, healed, damage, corrections, starts } = SYSTEMS[id];
  const npcs = ['Boss', 'Boss', 'Guard 1', 'Guard 2', 'Spy'];
  const player = () => pick('ana', 'ben');
  const anyone = () => pick(...heroes, ...heroes, ...npcs);
  const as = (name) => `@${run.characters.find((one) => one.name === name)?.owner ?? 'gm'}`;
  const turns = () => run.list.filter(({ kind }) => kind === 'turn');
  const post = () => `note:post-${run.script.length}-ends`;
  const attack = (name, target, face) =>
    `${as(name)} /attack character:${name} target:${target}${name.startsWith('Guard') ? '' : ' weapon:Cannon'} dice:${face}`;
  const foeOf = (name) =>
    heroes.includes(name) ? pick(...npcs.slice(0, -1), ...heroes) : pick(...heroes, ...heroes, 'Boss');
  const recent = () => Math.max(1, run.sql.get('SELECT max(number) AS last FROM entries').last - pick(0, 0, 1, 2, 4));

  function* pressOne(user, wanted) {
    const labels = run.last.buttons.filter((label) => wanted.test(label));
    const allowed = labels.filter((label) => !(sparesNpcs && user === '@gm' && REACTION.test(label)));
    if (allowed.length === 0) return;
    const label = pick(...allowed);
    yield `${user} press ${label}${label.startsWith('Answer') ? ' text:Yes' : ''}`;
  }
  /** Most questions get a yes, so that play moves on. */
  function* insisting(line) {
    yield line;
    const user = `@${run.last.user}`;
    for (let asked = 0; asked < 2 && !run.last.ok && run.last.private && pick(true, true, true, false); asked++)
      yield* pressOne(user, /^(Go ahead|On my turn|Delete|Undo|Keep|End|Do it anyway)/);
  }
  const one = (line) => () => insisting(line());

  function* fight() {
    if (turns().length > 0) yield* insisting(pick('/fight next', '/fight next', '/fight next', '/fight end'));
    else
      yield* insisting(
        `/fight start with:${pick('Boss, Guard', 'Guard, Spy', 'Boss, Spy', 'Boss')} ${pick(...starts)}`,
      );
    if (run.last.buttons.includes('Clear the fallen')) yield* insisting('press Clear the fallen');
  }
  function* strike() {
    const awaited = turns().flatMap(({ name }) => name ?? []);
    const name = awaited.length > 0 ? pick(...awaited) : anyone();
    const secret = pick('', '', '', '', ' secret:true');
    yield* insisting(attack(name, foeOf(name), pick(faces.hit, faces.hit, faces.hit, faces.miss)) + secret);
  }
  function* keep() {
    if (turns().length === 0) yield* fight();
    const later = heroes.filter((hero) => !turns().some(({ name }) => name === hero));
    const name = pick(...(later.length > 0 ? later : heroes));
    yield `${as(name)} /attack character:${name} target:${pick('Boss', 'Guard 1')} weapon:Cannon ${post()}`;
    yield* pressOne(as(name), /^On my turn/);
  }
  function* settle() {
    const user = `@${pick('gm', ...run.list.filter(({ kind }) => kind !== 'turn').map((open) => open.user), player())}`;
    yield `${user} /recap`;
    const wanted = /^(Take the hit|Roll|Cancel|Approve|Go ahead|Decline|Answer|Dismiss all|Withdraw|Next round|Pass)/;
    yield* pressOne(user, new RegExp(`${wanted.source}|${REACTION.source}`));
  }
  /** Turning the miss into a hit would undo the foe's later hit, so the GM is asked. */
  function* lateReaction() {
    const [name, other] = pick(heroes, heroes.toReversed());
    yield attack(name, 'Boss', faces.miss);
    if (!run.last.ok || as(name) === '@gm') return;
    yield* insisting(attack('Boss', other, faces.hit));
    yield `${as(name)} press ${improve}`;
  }
  function* clear() {
    if (turns().length === 0) yield* insisting('/fight start with:Guard');
    const name = pick(...heroes);
    yield* insisting(attack(name, 'Guard 1', faces.hit).replace(/^@\w+/, '@gm'));
    yield* insisting('/fight end');
    if (run.last.buttons.includes('Clear the fallen')) yield* insisting('press Clear the fallen');
  }
  /** Outside a fight, a long rest needs the GM's approval. */
  function* rest() {
    if (turns().length > 0 && pick(true, true, false)) yield* insisting('/fight end');
    yield* insisting(`@${player()} /recover for:${pick('1h', '2h')} ${post()}`);
  }
  function* secondThoughts() {
    const user = `@${player()}`;
    yield `${user} /whisper to:GM text:Psst`;
    yield* insisting(`${user} /undo`);
  }
  function* undo() {
    const user = `@${pick('gm', 'gm', player())}`;
    yield* insisting(`${user} /undo${pick('', '', ` entry:${recent()}`)}`);
    if (pick(true, false)) yield* pressOne(user, /^Redo/);
  }

  return [
    [7, strike],
    [7, settle],
    [5, fight],
    [3, keep],
    [3, undo],
    [1, lateReaction],
    [1, clear],
    [2, one(() => `wait ${pick('61m', '2h', '4h')}`)],
    [1, one(() => pick('restart', 'reimport'))],
    [
      2,
      one(() => `@${pick('gm', 'gm', player())} /fix entry:${recent()} ${pick(...corrections, `target:${anyone()}`)}`),
    ],
    [1, one(() => `@${player()} press ${pick('Buy off', 'Defend', 'Last Resort', 'Take the hit', 'Roll', improve)}`)],
    [1, one(() => `/character transfer user:@${pick(player(), player(), 'gm')} character:${pick(...heroes)}`)],
    [2, one(() => `/check ask:${pick('the party', ...heroes)} ${check}${pick('', '', ' secret:true')}`)],
    [1, one(() => pick(`@${player()} /whisper to:GM text:Psst`, `/whisper to:${pick(...heroes)} text:Hush`))],
    [
      1,
      one(() =>
        pick(`@${player()} /whisper to:GM text:Psst`, `@${player()} /activate power:${power} dice:${faces.hit}`),
      ),
    ],
    [2, rest],
    [1, secondThoughts],
    [2, one(() => `/time for:${pick('1', '1', '10m')}`)],
    [1, one(() => `/damage character:${anyone()} amount:${pick(...damage)}`)],
    [
      2,
      one(
        () =>
          `/character adjust character:${pick(...heroes, 'Boss')} ${pick(healed, healed, 'away:true', 'away:false')}`,
      ),
    ],
    [1, one(() => pick(`/fight ${pick('add', 'remove')} character:${anyone()}`, `@${player()} /fight pass`))],
    [1, one(() => `@${player()} ${pick('/act', '/status', '/log', '/spend', '/odds target:Boss', 'press GM view')}`)],
  ].flatMap(([weight, move]) => Array(weight).fill(move));
}

/**
 * Plays a random game of about `length` lines, or many longer ones under FUZZ. `begin` returns the `run` that the moves
 * look at, and the `step` that plays and checks a line. It is given a function with which to count what has happened.
 * Returns the events in `wanted` that never happened. With `sparesNpcs`, the GM takes no reaction.
 */
export function missedInRandomPlay(id, { seed, length, wanted, sparesNpcs = false }, begin) {
  const missed = new Set(wanted);
  const count = (...events) => {
    for (const event of events) missed.delete(event);
  };
  const [numRuns, lines] = process.env.FUZZ ? [100, 70] : [1, length];
  const property = fc.property(fc.gen(), (draw) => {
    const pick = (...values) => values[draw(fc.noBias, fc.nat(values.length - 1))];
    const { run, step, end } = begin(count);
    const moves = movesOf(run, id, pick, sparesNpcs);
    try {
      while (run.script.length < lines) for (const line of pick(...moves)()) step(line);
    } catch (error) {
      error.message += `\nThe script:\n${run.script.join('\n')}`;
      throw error;
    } finally {
      run.game.close();
      end?.();
    }
  });
  // Each seed's first game has all that is wanted. A change to the rules sends a game another way, so more may be played.
  for (let game = 0; game < MOST_GAMES && missed.size > 0; game++) fc.assert(property, { seed: seed + game, numRuns });
  return [...missed];
}
