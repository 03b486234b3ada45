import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { Journal } from '#table/journal/journal';
import { currentBoard } from '#table/pipeline/board';
import { gameJson, suggest } from '#table/pipeline/queries';
import { alternityGame, playedOnce, torgGame } from '#test/support/table.ts';

// `{a|b}` reads `a` in one game and `b` in its twin. Only what players may not know is written so.
const inTwin = (line, twin) => line.replace(/{(.*?)}/g, (_, both) => both.split('|')[twin]);
const pick = (...values) => fc.constantFrom(...values);
const line = (...parts) =>
  fc
    .tuple(...parts.map((part) => (typeof part === 'string' ? fc.constant(part) : part)))
    .map((words) => words.join(' '));
const player = pick('@ana', '@ben');
const SPY = '{Traitor|Zelda}';
const entry = fc.integer({ min: 7, max: 34 }).map((number) => `entry:${number}`);
const ANA = { serverId: 'terminal', channelId: 'table', userId: 'ana' };

const COMMON = [
  line(
    player,
    pick(
      '/recap',
      '/act',
      'press Act',
      'pick Guard',
      'pick Unarmed',
      'press On my turn',
      '/whisper to:Guard text:hi',
      '/whisper to:Traitor text:hi',
    ),
  ),
  pick(
    '/whisper to:Teo text:{plugh|xyzzy}',
    '/whisper to:Kell text:{plugh|xyzzy}',
    '@ana press Read',
    'wait 2h',
    '/game settings nudge:1h skip:3h',
  ),
  pick(
    `/fight start with:Guard, ${SPY} clocks:sync`,
    '/fight next',
    '/fight next',
    '@ana /fight pass',
    '@ben press Pass',
    '/fight end',
    `/fight remove character:${SPY}`,
    `/fight add character:${SPY}`,
  ),
  line(
    player,
    pick(
      '/log',
      '/status',
      '/undo',
      '/log character:Teo',
      '/log character:Kell',
      '/log character:Guard',
      '/dice stats',
      '/maintain',
      '/drop',
    ),
  ),
  line(player, pick('/log', '/undo'), entry),
  line(
    player,
    pick('/status', '/character show', '/power list', '/character use', '/log', '/drop'),
    pick('character:Traitor', 'character:Guard', 'character:T', 'character:Z'),
  ),
  line(
    player,
    pick(
      '/character sample name:Traitor',
      '/character sample',
      '/character adjust rename:Zelda',
      'press Again',
      'press GM view',
    ),
  ),
  line(pick('@ana', '@gm'), '/check score:{3|19} secret:true note:{plugh|xyzzy}'),
  line('/check score:{3|19}', pick('character:Guard', `character:${SPY}`)),
  pick(
    '/time',
    '/time for:1m powers:keep',
    '/undo',
    'press Go ahead',
    '/fix note:oops',
    '/character sample',
    '/game board',
  ),
];

const GAMES = {
  torg: {
    open: torgGame,
    setup: [
      '/character torg name:Guard mind:{9|12} resistance:{11|10} manipulation:{13|14} possibilities:{0|4}',
      `/character torg name:${SPY} manipulation:{15|16} mind:{8|9} hidden:true`,
      '/power torg name:{Stab|Slash} difficulty:{5|6} strain:{3|4}',
      '/weapon name:{Gat|Heater} damage:{12|11}',
      '/character torg name:Guard dexterity:{8|7} toughness:{9|8} armour:{1|2}',
      '/weapon name:{Club|Cosh} damage:+{2|1}',
      '@ana /weapon name:Pistol',
    ],
    moves: [
      line(
        player,
        '/activate power:Probe',
        pick(
          'target:Guard dice:19',
          'target:Guard dice:16',
          'target:Guard dice:1',
          'target:Traitor',
          'target:Teo dice:15',
        ),
      ),
      line(
        '/activate character:Guard power:Daze',
        pick('target:Mara', 'target:Teo secret:true'),
        pick('dice:{18|19}', 'dice:{1|2}'),
      ),
      line(`/activate character:${SPY} power:{Stab|Slash} target:Mara dice:{18|19}`),
      line('/activate character:Mara power:Probe dice:19', pick(`target:${SPY}`, 'target:{Teo|Guard} secret:true')),
      line('@ana /activate power:Probe target:{Teo|Guard} secret:true dice:19'),
      line('@ana /check score:{1|30} difficulty:15 secret:true'),
      line(player, 'press', pick('Defend dice:3', 'Possibility dice:12', 'Card or Up dice:12')),
      line(player, '/odds power:Probe target:Guard'),
      line(
        player,
        pick(
          '/attack skill:taunt target:Guard dice:15',
          '/check skill:stealth target:Guard dice:18',
          '/check skill:first aid target:Guard dice:18',
          '/odds skill:taunt target:Guard',
          '/odds skill:stealth target:Guard',
          '/fight do what:dodge dice:12',
          'press +3 card',
          'press Roll dice:15',
        ),
      ),
      line('/attack skill:trick target:Mara', pick('character:Guard', `character:${SPY}`), 'dice:{15|16}'),
      pick(
        `/fight position character:Guard, ${SPY} cover:light`,
        `/fight position character:${SPY} cover:{light|heavy}`,
        `/fight do character:${SPY} what:{aim|other}`,
        '/check ask:Kell, Teo skill:find difficulty:{5|25}',
        '/check ask:the party skill:find difficulty:{5|25} secret:true',
      ),
      line(
        player,
        '/attack',
        pick('target:Guard dice:15', 'target:Guard dice:1', 'target:Guard, Teo dice:18', 'target:Traitor'),
      ),
      line('/attack', pick('character:Guard', `character:${SPY}`), 'target:Mara', pick('dice:{17|18}', 'dice:{1|2}')),
      line(player, pick('press Buy off', '/odds target:Guard', '/condition name:Odd remove:true')),
      pick(
        `/damage amount:{9|11} character:${SPY}`,
        `/condition name:{Odd|Off} character:Guard, ${SPY}`,
        `/check skill:Mind character:Teo, ${SPY} dice:5 {3|4}`,
      ),
      pick('/character adjust character:Guard shock:{1|2}', '/fix dn-modifier:0'),
    ],
    outcome: (title) => /success|hit/i.test(title) && title.replace(/^\w+ success|:.*/g, ''),
  },
  alternity: {
    open: alternityGame,
    setup: [
      '/character alternity name:Guard will:{13|11} personality:{10|11} last-resort:{0|1}',
      `/character alternity name:${SPY} will:{9|15} hidden:true`,
      '/power alternity name:{Suggest|Empathy} rank:{2|3}',
      '/power alternity name:{Hex|Jinx} discipline:ESP rank:3 modifier:1 on:attacks',
      '/character alternity name:Guard dexterity:{11|12} constitution:{12|14} armour:{0/0/0|d4-3/d4-3/d4-3}',
      '/weapon name:{Gat|Heater} damage:{d4s|d6s} skill:Pistol',
      '/skill name:Pistol value:{12|13}',
      '/character adjust character:Guard species:{human|tsa}',
      '/skill character:Guard name:{dodge|deduce} rank:4',
      '/skill character:Guard name:power martial arts rank:{2|3}',
      '@ana /weapon name:Assault rifle',
      '@ana /power alternity name:Mind Blast rank:4',
      '@ana /skill name:Unarmed value:14',
    ],
    moves: [
      line(
        player,
        '/activate power:Contact',
        pick(
          'target:Guard dice:20',
          'target:Guard dice:1',
          'target:Guard dice:17',
          'target:Traitor',
          'target:Kell dice:4',
        ),
      ),
      line(
        '/activate character:Guard power:Contact',
        pick('target:Kell', 'target:{Kell|Ilse} secret:true'),
        pick('dice:{18|19}', 'dice:{8|9}'),
      ),
      line(`/activate character:${SPY} power:{Suggest|Empathy} target:Kell dice:{18|19}`),
      line('/activate character:Ilse power:Contact secret:true target:{Kell|Guard} willing:true dice:{2|12}'),
      line(
        player,
        pick(
          '/resist dice:20',
          '/resist power:Guard dice:20',
          '/resist power:Traitor',
          'press Last Resort',
          '/odds power:Contact target:Guard',
        ),
      ),
      line(
        player,
        pick(
          '/attack target:Guard dice:12',
          '/attack target:Guard dice:20',
          '/odds target:Guard',
          '/condition name:Hex remove:true',
        ),
      ),
      line(
        player,
        pick(
          '/check skill:first aid target:Guard dice:12 1',
          '/fight do what:aim',
          '/odds skill:Climb target:Guard',
          'press Roll dice:20',
        ),
      ),
      pick(
        `/fight position character:${SPY} range:{10|900}`,
        '/fight position character:Guard cover:light',
        `/fight do character:${SPY} what:{aim|other}`,
        '/check ask:the party skill:Climb steps:{1|3} secret:true',
      ),
      line(
        '@ana',
        pick(
          '/check skill:bluff target:Guard dice:20',
          '/check skill:taunt target:Guard dice:1',
          '/check skill:climb target:Guard use:help dice:9',
          '/odds skill:charm target:Guard',
          '/attack target:Guard, Kell use:autofire dice:20',
          '/attack target:Guard actions:1 dice:20',
        ),
      ),
      pick(
        '/attack character:Guard target:Kell weapon:Unarmed dice:1',
        '/check character:Guard skill:taunt target:Kell dice:{1|2} 1',
        '/check character:Ilse skill:climb target:Kell use:help secret:true dice:{2|19} 1',
      ),
      line('@ana /activate power:Mind Blast target:Guard', pick('dice:8', 'dice:20')),
      line('/attack character:Guard target:Kell', pick('dice:{9|10} 1 2', 'dice:{18|19} 1')),
      line(`/activate character:${SPY} power:{Hex|Jinx} target:Kell dice:{8|9}`),
      pick(`/damage amount:{1|2}s character:${SPY}`, `/condition name:{Odd|Off} character:Guard, ${SPY}`),
      pick('/character adjust character:Guard pp:{3|4}', '/fix steps:0'),
    ],
    outcome: (title) => title.split(':')[0],
  },
};

/** A reply's id is random, and is part of its buttons'. */
const plain = (messages) =>
  messages.map(({ buttons, ...message }) => ({
    ...message,
    buttons: buttons.map(({ id, ...button }) => ({
      ...button,
      id: /^\d*!/.test(id) ? id.replace(/"[^"]*"/, '') : '',
    })),
  }));

function suggestions(table) {
  const asked = {
    activate: ['target', 'character', 'power'],
    resist: ['power'],
    whisper: ['to'],
    attack: ['target', 'weapon'],
    condition: ['name', 'character'],
    status: ['character'],
    log: ['character', 'entry'],
    undo: ['entry'],
    fix: ['power', 'target'],
  };
  return Object.entries(asked).flatMap(([command, names]) =>
    names.map((name) => suggest(table, ANA, { command, options: {} }, name)),
  );
}

describe.each(Object.entries(GAMES))(
  'two games of %s that differ only in what is hidden',
  (_, { open, setup, moves, outcome }) => {
    function step({ attempt, table }, text) {
      const { reply, ok } = attempt(text);
      const turn = [gameJson(table, ANA).fight, gameJson(table, { ...ANA, userId: 'gm' }).fight?.waiting.length > 0];
      const byGm = !/^@(ana|ben)/.test(text);
      const { sql } = table.services;
      const { hidden, body, touched } = reply.entry ? new Journal(sql, 1).get(reply.entry) : {};
      const contest = body?.veiled && !hidden && !body.call.options.secret && body.faces.length > 0;
      const result = contest && outcome(body.card.title);
      if (reply.board) sql.run("UPDATE games SET board_channel_id = 'table', board_message_id = '1'");
      const board = currentBoard(table, 1)?.message;
      const ownDice = reply.messages
        .filter((message) => !message.private)
        .flatMap(({ events }) =>
          events.map(({ roll, control, hit, points }) => roll?.faces ?? control ?? hit ?? points),
        );
      const health = body?.veiled?.lines.filter((text) => / (is|are) .b/.test(text));
      return {
        // The GM's choices and the dice decide these, so where they differ the games have parted in the open.
        outcome: [
          byGm && [ok, hidden],
          result,
          gameJson(table, ANA).characters,
          health,
          ownDice,
          turn,
          byGm && touched?.length,
        ],
        received: [
          plain(reply.messages.filter((message) => !(byGm && message.private))),
          reply.messages.some(({ shown }) => shown?.includes('More')) &&
            plain(attempt('@ana press More').reply.messages),
          // A refusal changes nothing, and these are slow to gather.
          ok && suggestions(table),
          board && plain([board]),
        ],
      };
    }

    const twins = [0, 1].map((twin) =>
      playedOnce(() => {
        const game = open();
        game.play(...setup.map((text) => inTwin(text, twin)));
        return game;
      }),
    );
    const anyMoves = fc.array(fc.oneof(...moves, ...moves, ...COMMON), { minLength: 20, maxLength: 30 });
    // A few scripts drawn freely would leave out whole kinds of move.
    const oneOfEachKind = fc
      .tuple(...moves, ...COMMON)
      .chain((lines) => fc.shuffledSubarray(lines, { minLength: lines.length }));

    test('are alike in all that a player receives', () => {
      let compared = 0;
      const alike = (lines, sameDice) => {
        const games = twins.map((begin) => begin());
        const connections = games.map(({ table }) => table.services.sql);
        const inBoth = (statement) => {
          for (const { db } of connections) db.exec(statement);
        };
        for (const [twin, sql] of connections.entries())
          sql.run("UPDATE secrets SET secret = ? WHERE stream = 'hidden'", `0${sameDice ? 0 : twin}`);
        for (const text of lines) {
          inBoth('BEGIN');
          const [one, other] = games.map((game, twin) => step(game, inTwin(text, twin)));
          // A line that parts the games in the open is taken back, so that the rest can still be compared.
          const parted = JSON.stringify(one.outcome) !== JSON.stringify(other.outcome);
          inBoth(parted ? 'ROLLBACK' : 'COMMIT');
          if (parted) continue;
          expect(one.received, text).toEqual(other.received);
          compared++;
        }
        for (const game of games) game.close();
      };
      const [script, numRuns] = process.env.FUZZ ? [anyMoves, 1500] : [oneOfEachKind, 3];
      fc.assert(fc.property(script, fc.boolean(), alike), { seed: 10, numRuns });
      expect(compared).toBeGreaterThan(numRuns * 18);
    });
  },
);
