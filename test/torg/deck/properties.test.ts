/** @module-tag slow */
import { gunzipSync } from 'node:zlib';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { COUNTS } from '#test/support/deck.ts';
import { heightOf } from '#test/support/phone.ts';
import { dump, openGame, playedOnce, upload } from '#test/support/table.ts';
import { unmarked } from '#text';

const NAMES = Object.keys(COUNTS);

const REACTIONS =
  /^(Adrenalin|Willpower|Presence|Action|Supporter|Coup de Grace|Hero|Drama|Second Chance|Opponent Fails)/;

/** The card that a reaction's button plays. **Hero card** is for a real one, with the deck off. */
const cardOn = (label) => (label.startsWith('Hero card') ? undefined : REACTIONS.exec(label)?.[0]);

/** The title of a roll or of a new round, whose card must fit a phone. */
const ROLL = /^(Hit|Miss|Failure|(\w+ )?[Ss]uccess):|^Round \d+ begins/;

const PLAYERS = { Mara: 'ana', Teo: 'ben', Quin: 'cy', Ilse: 'di' };
const isAboutHero = (line) => Object.keys(PLAYERS).some((name) => unmarked(line).startsWith(name));
const SKILLS = ['taunt', 'trick', 'maneuver', 'test of wills', 'intimidation'];
const LINES = ['up', 'stymied', 'fatigued', 'inspiration', 'flurry', 'setback', 'break', 'confused', 'none'];

function join({ attempt, play }, name) {
  const user = `@${PLAYERS[name]}`;
  const sheet = 'DEX 10, TOU 11, MIN 10, psionic manipulation 14, psionic resistance 12, fire combat 12, taunt 12';
  const paste = `${user} /character paste text:${name}, ${sheet}, Pistol 14, Possibilities 9`;
  attempt(paste);
  play(`${user} press Save`, `${user} /power torg name:Probe difficulty:10 strain:12`);
}

const threeHeroes = playedOnce(() => {
  const game = openGame();
  game.play('/game start system:torg', '/game settings deck:true hand:6');
  for (const name of ['Mara', 'Teo', 'Quin']) join(game, name);
  return game;
});

/** Four heroes, whose hands leave one card in the deck and three in the discards. */
const hoarders = playedOnce(() => {
  const game = threeHeroes();
  join(game, 'Ilse');
  const names = Object.keys(PLAYERS);
  game.play(...Array.from({ length: 131 }, (_, index) => `/deck give character:${names[index % 4]}`));
  const { hand } = game.play('/status').characters.Mara;
  game.play(...hand.slice(0, 3).map((card) => `@ana /deck discard card:${card}`));
  return game;
});

/** The stored game. Each character has `held`, which is their hand and pool together. */
function stored({ table }) {
  const { sql } = table.services;
  const [game] = sql.all('SELECT * FROM games');
  const fight = JSON.parse(game.fight ?? 'null');
  const characters = sql.all('SELECT data FROM characters ORDER BY id').map(({ data }) => {
    const { id, name, owner, sheet } = JSON.parse(data);
    const { hand = [], pool = [], discards = [] } = sheet.cards ?? {};
    const side = fight?.members.find((member) => member.id === id)?.side;
    const playable = side ? (fight.card?.lines[side] === 'confused' ? [] : pool) : hand;
    const piles = { hand, pool, discards: discards.map((card) => card.name) };
    return { id, name, owner, side, playable, isDealt: !!sheet.cards, ...piles, held: [...hand, ...pool].sort() };
  });
  const [{ number, head }] = sql.all('SELECT number, head FROM entries ORDER BY number DESC LIMIT 1');
  return { characters, fight, isOn: JSON.parse(game.settings).deck, entry: { number, ...JSON.parse(head) } };
}

const pilesIn = ({ characters }) =>
  characters.map(({ name, hand, pool, discards }) => ({ name, hand, pool, discards }));
const cardsOut = ({ characters }) => characters.flatMap(({ held, discards }) => [...held, ...discards]);
const countOf = (cards, name) => cards.filter((one) => one === name).length;
const without = (cards, name) => cards.filter((_, index) => index !== cards.indexOf(name));

function expectWholeDeck(game, now) {
  const out = cardsOut(now);
  expect(out.filter((name) => !(countOf(out, name) <= COUNTS[name]))).toEqual([]);
  for (const { name, owner, isDealt, side, pool } of now.characters) {
    expect(isDealt, `${name} is dealt in`).toBe(Boolean(now.isOn && owner));
    if (!side) expect(pool, `${name}’s pool`).toEqual([]);
  }
  const { text } = game.attempt('/deck show');
  expect(text).toMatch(now.isOn ? new RegExp(`^${156 - out.length} cards? in the deck`, 'm') : /no drama deck/);
}

/** After an entry that rewrites no history, each hero holds what they held, give or take what the reply tells of. */
function expectAccounted(before, now, { text, events }) {
  const held = Object.fromEntries(before.characters.map((who) => [who.name, who.held]));
  const [, name, verb, card, taker] =
    /^(\w+) (pools|plays|passes|discards|gets) (.+?)(?: to (\w+))?$/m.exec(
      text.replace(/ loses (.+) to the GM$/m, ' discards $1'),
    ) ?? [];
  if (card in COUNTS) {
    const who = before.characters.find((one) => one.name === name);
    const from = { pools: who.hand, plays: who.playable, passes: who.side ? who.pool : who.hand, discards: who.held };
    if (verb === 'gets') held[name] = [...held[name], card];
    else expect(from[verb], `${name} ${verb}`).toContain(card);
    if (['plays', 'passes', 'discards'].includes(verb)) held[name] = without(held[name], card);
    if (taker) held[taker] = [...held[taker], card];
  }
  for (const { type, character, cards } of events)
    if (type === 'drew' && verb !== 'gets') held[character] = [...(held[character] ?? []), ...cards];
  for (const who of now.characters)
    if (before.characters.some(({ id, isDealt }) => id === who.id && isDealt) && who.isDealt)
      expect(who.held, `${who.name}’s cards`).toEqual(held[who.name].toSorted());
}

function expectTrueDice({ play }) {
  for (const reveal of ['/dice reveal', '/dice reveal secret:true']) {
    const [commitment] = /[0-9a-f]{64}/.exec(play(reveal).text);
    expect(play(`/dice verify commitment:${commitment}`).text).toMatch(
      /^[\d,]+ rolls? checked, and (all are|it is) true/,
    );
  }
}

/** How often each move is made. A word in braces is filled in from the game as it then stands. */
const MOVES = [
  [70, 'a turn'],
  [3, '@{player} /check skill:{skill} difficulty:12', '@{player} /activate power:Probe', '@{player} /maintain'],
  [1, '/damage character:{hero} amount:16', '/check character:{hero} skill:find secret:true', '@{player} /recover'],
  [6, '@{player} /deck pool card:{hand}'],
  [8, '@{player} /deck play card:{story}', '@{player} /deck pass card:{playable} to:{other}'],
  [1, '@{player} /deck play card:{held}', '@{player} /deck pass card:{card} to:{target}'],
  [2, '@{player} /deck discard card:{held}', '/deck discard character:{hero} card:{held} from:hand'],
  [14, '/deck give character:{hero}'],
  [3, '/deck give character:{target} card:{card}', '/deck refill'],
  [2, '@{player} /deck show', '@{player} /act', '/recap'],
  [35, 'a card’s button'],
  [7, 'a new button', 'an old button'],
  [7, '/fight start with:2 guards', '/fight start with:1 guard scene:dramatic approved:any'],
  [1, '/fight end', '/fight remove character:{hero}', '/fight add character:{hero}'],
  [2, '/fight next', '/fight next heroes-get:{line} approved:any'],
  [5, '/undo', '@{player} /undo', '/undo entry:{entry}', 'undo and redo'],
  [1, 'redo'],
  [4, '/fix', '/fix entry:{entry}'],
  [4, '/fix entry:{entry} target:{target}', '/fix entry:{entry} character:{hero}', '/fix difficulty:30'],
  [1, '/fix entry:{entry} set:skill:{skill}', '/fix entry:{round} set:heroes-get:{line}', '/fix entry:{round}'],
  [1, '/fix entry:{round} set:villains-get:{line} approved:any', '/fix entry:{entry} set:card:{held}'],
  [1, '/character delete character:{hero}', '@{player} /forget-me'],
  [3, 'delete and undo', 'join', 'back to a hero'],
  [1, '/character torg name:{hero} npc:true', '/character transfer character:{hero} user:@{player}'],
  [1, 'import', '/game settings deck:false', '/game settings hand:{size}'],
];

const step = fc.tuple(
  fc.oneof(...MOVES.flatMap(([weight, ...moves]) => moves.map((move) => ({ weight, arbitrary: fc.constant(move) })))),
  fc.noBias(fc.array(fc.nat(), { minLength: 8, maxLength: 8 })),
);

/** The answers that let a command go through. */
const YES = /^(Go ahead|Delete|Forget me|Gather the cards|Make an NPC|Undo|Sync|Replace)/;

/** Plays one game, checks it after every command, and counts in `seen` what it came across. */
function playAtRandom(game, script, seen) {
  const note = (what) => seen.set(what, (seen.get(what) ?? 0) + 1);
  const buttons = [];
  const rounds = [];
  /** For each entry, the game before its roll was first made. It is dropped once that past may have been rewritten. */
  const whenRolled = new Map();
  const said = [];
  let now = stored(game);

  const expectHeld = (before, { label, characterId }) => {
    const card = cardOn(label);
    if (!card) return;
    const holder = ({ characters }) => characters.find(({ id }) => id === characterId);
    expect(holder(before).held, label).toContain(card);
    const then = whenRolled.get(now.entry.amends)?.game;
    if (then) expect(holder(then).playable, label).toContain(card);
    note(holder(then ?? before).side ? 'reactions from a pool' : 'reactions from a hand');
  };

  const keepAccount = (before, result, button) => {
    const { number, kind, amends } = now.entry;
    if (number === before.entry.number || kind === 'note') {
      if (!result.reply.erased) expect(pilesIn(now)).toEqual(pilesIn(before));
      else whenRolled.clear();
    } else if (amends) {
      if (button) expectHeld(before, button);
      else note('fixes');
      const then = whenRolled.get(amends);
      for (const [key, { first }] of whenRolled) if (!then || first > then.first) whenRolled.delete(key);
      if (then && button) whenRolled.set(number, then);
      else whenRolled.clear();
    } else if (kind === 'undo' || kind === 'redo') {
      whenRolled.clear();
      note(kind);
    } else {
      expectAccounted(before, now, result);
      whenRolled.set(number, { first: number, game: before });
      if (now.fight && now.fight.round !== before.fight?.round) rounds.push(number);
      if (/^\w+ plays /.test(result.text)) note('cards played by command');
      const discards = ({ characters }) => characters.flatMap((who) => who.discards).length;
      if (discards(now) === 0 && discards(before) > 1) note('shuffles');
    }
  };

  /** Sends a line or presses a button, and says yes to a question. */
  const send = (user, what) => {
    const before = now;
    const button = what.id ? what : undefined;
    said.push(`@${user} ${button ? `press ${what.label} (offered at ${what.at})` : what}`);
    const result = button ? game.send(`@${user}`, { button: what.id }) : game.attempt(`@${user} ${what}`);
    now = stored(game);
    said.push(`  ${result.ok ? now.entry.number : 'refused'}: ${result.text.split('\n')[0]}`);
    note('commands');
    for (const message of result.reply.messages.filter((one) => !one.private && ROLL.test(one.card.title))) {
      const { title, lines } = message.card;
      const aimedAt = title.split(/ attacks? | on /)[1]?.split(/, | and /).length ?? 1;
      // A round's card has two more lines for each further character that it tells of.
      const targets = title.startsWith('Round') ? Math.max(1, lines.filter(isAboutHero).length) : aimedAt;
      expect(heightOf(message), result.text).toBeLessThanOrEqual(14 + 2 * targets);
    }
    expectWholeDeck(game, now);
    keepAccount(before, result, button);
    const offered = result.reply.messages
      .flatMap((message) => message.buttons)
      .map((one) => ({ ...one, user, at: now.entry.number }));
    const yes = !result.ok && !YES.test(button?.label) && offered.find(({ label }) => YES.test(label));
    if (yes) return send(offered.some(({ label }) => label === 'Decline') ? 'gm' : user, yes);
    buttons.push(...offered);
    return result;
  };

  const move = (template, numbers) => {
    let used = 0;
    const any = (list) => list[numbers[used++ % numbers.length] % list.length];
    const heroes = now.characters.filter(({ name }) => name in PLAYERS);
    const hero = any(heroes) ?? { name: 'Mara', hand: [], held: [], playable: [] };
    const player = hero.owner ?? PLAYERS[hero.name];
    const words = {
      hero: [hero.name],
      player: [player],
      other: heroes.filter((one) => one !== hero).map(({ name }) => name),
      target: now.characters.map(({ name }) => name),
      foe: now.characters.filter(({ side }) => side === 'villains').map(({ name }) => name),
      ...{ hand: hero.hand, held: hero.held, playable: hero.playable, card: NAMES },
      story: hero.playable.filter((name) => !cardOn(name)),
      ...{ skill: SKILLS, line: LINES, size: [0, 2, 4, 6], round: rounds.slice(-2) },
      entry: [0, 1, 2, 3, 4, 6, 9].map((back) => Math.max(1, now.entry.number - back)),
    };
    const type = (line) => {
      const filled = line.replace(/\{(\w+)\}/g, (_, word) => any(words[word]) ?? 'Idea');
      const [, user = 'gm', rest] = /^(?:@(\w+) )?(.*)$/.exec(filled);
      return send(user, rest);
    };
    const press = (button) => {
      const owner = now.characters.find(({ id }) => id === button?.characterId)?.owner ?? button?.user;
      if (button) send(any([owner, owner, owner, owner, 'gm', player]), button);
    };
    const special = {
      'a turn': () => {
        const { fight } = game.play('/status');
        if (!fight) return type('@{player} /check skill:fire combat difficulty:12');
        const who = now.characters.find(({ name }) => name === fight.waiting[numbers[7] % fight.waiting.length]);
        if (!who) return type(any(['/fight next', '/fight next approved:any']));
        const attack = any(['/attack', '/attack', '/attack skill:{skill}', '/activate power:Probe']);
        if (!who.owner) return type(`/attack${any(['', ' skill:{skill}'])} character:${who.name} target:{hero}`);
        type(`@${who.owner} ${attack} character:${who.name} target:{foe}`);
        if (who.hand.length > 0 && any([true, true, false]))
          type(`@${who.owner} /deck pool character:${who.name} card:${any(who.hand)}`);
      },
      'a card’s button': () => press(any(buttons.filter(({ label }) => cardOn(label)).slice(-6))),
      'a new button': () => press(any(buttons.slice(-8))),
      'an old button': () => press(any(buttons)),
      redo: () => press(buttons.findLast(({ label }) => label === 'Redo')),
      'undo and redo': () => {
        const user = any(['gm', player]);
        if (!send(user, '/undo').ok) return;
        if (any([true, false])) type('/deck give character:{other}');
        const redo = buttons.findLast(({ label }) => label === 'Redo');
        if (redo) send(user, redo);
      },
      // The hero's cards go back into the deck, where another hero may draw them before the undo.
      'delete and undo': () => {
        if (!type('/character delete character:{hero}').ok) return;
        const { number } = now.entry;
        for (let draws = any([0, 1, 3]); draws > 0; draws--) type('/deck give character:{other}');
        note(type(`/undo entry:${number}`).ok ? 'deletions undone' : 'deletions that stood');
      },
      'back to a hero': () => {
        const npc = heroes.find(({ owner }) => !owner);
        if (!npc) return;
        if (type(`/character torg name:${npc.name} npc:false`).ok) note('NPCs made heroes');
        type(`/character transfer character:${npc.name} user:@${PLAYERS[npc.name]}`);
      },
      join: () => {
        const name = Object.keys(PLAYERS).find((one) => !heroes.some((who) => who.name === one));
        if (name) type(`@${PLAYERS[name]} /character torg name:${name} mind:10 manipulation:12 possibilities:3`);
      },
      import: () => {
        // An export holds no secret that is still unrevealed, so these dice can only be checked now.
        expectTrueDice(game);
        said.push('/game export, and /game import');
        const before = now;
        game.send('', upload('game import', game.play('/game export').reply.file.bytes));
        game.play('press Replace');
        now = stored(game);
        expect(pilesIn(now)).toEqual(pilesIn(before));
        expectWholeDeck(game, now);
        note('imports');
      },
    };
    if (!now.isOn && numbers[6] % 3 === 0) type('/game settings deck:true');
    if (template in special) return special[template]();
    const before = now;
    const { ok } = type(template);
    if (!ok || !/^\/fix( entry:\S+)?$/.test(template)) return;
    expect(pilesIn(now), 'a fix that changes nothing').toEqual(pilesIn(before));
    note('idle fixes');
  };

  try {
    for (const [template, numbers] of script) {
      move(template, numbers);
      note('steps');
    }
    expectTrueDice(game);
  } catch (error) {
    error.message += `\n${said.join('\n')}`;
    throw error;
  }
}

test.each([
  ['a full deck', threeHeroes],
  ['a deck that runs out', hoarders],
])('random play with %s loses no card, copies none, and plays none that was not held', (_, open) => {
  const seen = new Map();
  const saved = open().save();
  const holds = (script, seed) => {
    const game = openGame({ ...saved, seed: `${seed}` });
    // Revealing the secrets of the shared start gives this game dice of its own.
    game.play('/dice reveal', '/dice reveal secret:true');
    playAtRandom(game, script, seen);
    game.close();
  };
  const numRuns = process.env.FUZZ ? 150 : 1;
  const script = fc.array(fc.noBias(step), { minLength: 60, maxLength: 70 });
  fc.assert(fc.property(script, fc.nat(), holds), { seed: 13, numRuns });
  const usual = ['undo', 'fixes', 'idle fixes'];
  const rare = ['redo', 'imports', 'deletions undone', 'NPCs made heroes', 'cards played by command'];
  const wanted = process.env.FUZZ ? [...usual, ...rare, 'reactions from a hand', 'reactions from a pool'] : usual;
  expect([...seen.keys()]).toEqual(expect.arrayContaining(wanted));
  if (process.env.FUZZ && open === hoarders) expect(seen.get('shuffles')).toBeGreaterThan(0);
});

test.each([
  ['in one hand', ([mara]) => mara.hand.push('Escape', 'Escape')],
  ['in two hands', ([mara, teo]) => [mara, teo].map(({ hand }) => hand.push('Escape'))],
  [
    'in a hand and the discards',
    ([mara, teo]) => [mara.hand.push('Escape'), teo.discards.push({ name: 'Escape', entry: 1 })],
  ],
])('an export with two Escapes %s is refused whole', (_, spoil) => {
  const game = threeHeroes();
  const archive = JSON.parse(gunzipSync(game.play('/game export').reply.file.bytes));
  const cards = archive.state.characters.map(({ sheet }) => sheet.cards);
  const importing = () => game.send('#new', upload('game import', JSON.stringify(archive)));
  expect(cardsOut(stored(game))).not.toContain('Escape');
  const sound = structuredClone(archive.state);
  spoil(cards);
  const before = dump(game.table);
  expect(importing()).toMatchObject({ ok: false, private: true, buttons: [] });
  expect(dump(game.table)).toEqual(before);

  archive.state = sound;
  sound.characters[0].sheet.cards.hand.push('Escape');
  expect(importing().characters.Mara.hand).toContain('Escape');
});
