import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { Journal } from '#table/journal/journal';
import { alternityGame, dump, playedOnce, torgGame, upload } from '#test/support/table.ts';

const pick = (...values) => fc.constantFrom(...values);
const call = (command, options) => fc.record({ command: fc.constant(command), options: fc.record(options) });
const lineOf = (command, options) =>
  [`/${command}`, ...Object.entries(options).flatMap(([name, value]) => (value ? `${name}:${value}` : []))].join(' ');
const span = pick('1', '2', '1m', '2h');

function shared(character) {
  return [
    call('maintain', { character, for: span }),
    call('recover', { character, for: span }),
    call('drop', { character }),
    call('time', { for: span, powers: pick('keep') }),
  ];
}

const [inTorg, inAlternity] = [pick('Mara', 'Teo'), pick('Ilse', 'Kell')];
const torgUse = {
  character: inTorg,
  power: pick('Probe', 'Storm'),
  target: pick('', 'Teo', 'Guard'),
  'dn-modifier': pick('0', '6', '-6'),
};
const alternityUse = {
  character: inAlternity,
  power: pick('Contact', 'Tire', 'Mind Shield', 'Illusion', 'Mind Blast'),
  target: pick('', 'Kell', 'Guard'),
  steps: pick('0', '3', '-3'),
};
const GAMES = {
  torg: {
    open: torgGame,
    setup: ['@ana', '@ben'].map((user) => `${user} /power torg name:Storm difficulty:6 strain:14`),
    moves: [
      ...Array(3).fill(call('activate', torgUse)),
      ...shared(inTorg),
      call('attack', {
        character: inTorg,
        target: pick('Guard', 'Teo, Guard', 'Mara'),
        'dn-modifier': pick('0', '-6'),
      }),
      call('damage', { character: inTorg, amount: pick('9', '13', '22') }),
      call('attack', {
        character: inTorg,
        target: pick('Guard', 'Teo'),
        skill: pick('taunt', 'maneuver'),
        'dn-modifier': pick('0', '-6'),
      }),
      call('check', {
        character: inTorg,
        skill: pick('first aid', 'stealth'),
        target: pick('Teo', 'Mara'),
        turn: pick('true', 'false'),
      }),
      call('character adjust', { character: inTorg, shock: pick('1', '5') }),
    ],
  },
  alternity: {
    open: alternityGame,
    setup: ['@ana', '@ben'].flatMap((user) =>
      ['Tire', 'Mind Shield', 'Illusion', 'Mind Blast'].map((name) => `${user} /power alternity name:${name} rank:3`),
    ),
    moves: [
      ...Array(3).fill(call('activate', alternityUse)),
      ...shared(inAlternity),
      call('attack', { character: inAlternity, target: pick('Guard', 'Kell', 'Ilse'), steps: pick('0', '-5') }),
      call('condition', { character: inAlternity, name: pick('Odd'), for: span, modifier: pick('1', '2') }),
      call('check', { character: inAlternity, skill: pick('first aid', 'Climb'), target: pick('Kell', 'Ilse') }),
      call('resist', { character: inAlternity, steps: pick('0', '2') }),
    ],
  },
};

const stateOf = ({ table }) => [dump(table)[0], dump(table)[2].map(({ data }) => JSON.parse(data))];
const bodyOf = ({ table }, { reply }) => new Journal(table.services.sql, 1).get(reply.entry).body;

function insist(game, line) {
  const result = game.attempt(line);
  return !result.ok && result.buttons.includes('Go ahead') ? game.attempt('press Go ahead') : result;
}

describe.each(Object.entries(GAMES))('in %s', (_, { open, setup, moves }) => {
  const begin = (seed) => {
    const game = open({ seed });
    game.play(...setup);
    return game;
  };
  const beginTwin = playedOnce(() => begin('other dice'));

  test('an amended game is the game played that way from the start, and one undo restores it', () => {
    let replays = 0;
    const move = fc.oneof(...moves);
    const amendments = fc.array(fc.tuple(fc.nat(), fc.array(move, { minLength: 25, maxLength: 25 })), {
      minLength: 1,
      maxLength: 3,
    });
    const holds = (script, corrections, seed) => {
      const game = begin(seed);
      let steps = script.flatMap((step) => {
        const result = insist(game, lineOf(step.command, step.options));
        return result.ok ? [{ ...step, entry: result.reply.entry, faces: bodyOf(game, result).faces }] : [];
      });
      for (const [index, others] of steps.length > 0 ? corrections : []) {
        const step = steps[index % steps.length];
        const options = {
          ...step.options,
          ...Object.fromEntries(
            Object.entries(others.find(({ command }) => command === step.command)?.options ?? {}).filter(
              ([, value]) => value,
            ),
          ),
        };
        const before = stateOf(game);
        const result = insist(game, lineOf('fix', { entry: step.entry, ...options }));
        if (!result.ok) {
          expect(stateOf(game)).toEqual(before);
          continue;
        }
        const body = bodyOf(game, result);
        Object.assign(step, { options, faces: body.faces });
        for (const { entry, faces, dropped } of body.replays ?? [])
          Object.assign(
            steps.find((one) => one.entry === entry),
            { faces, dropped },
          );
        replays += body.replays?.length ?? 0;

        const twin = beginTwin();
        for (const { command, options, faces, dropped } of steps) {
          const line = lineOf(command, { ...options, dice: dropped ? '' : faces.map(({ face }) => face).join(' ') });
          expect(insist(twin, line).ok, line).toBe(!dropped);
        }
        const after = stateOf(game);
        expect(after).toEqual(stateOf(twin));
        game.play('/undo');
        expect(stateOf(game)).toEqual(before);
        game.play('press Redo');
        expect(stateOf(game)).toEqual(after);
        steps = steps.filter(({ dropped }) => !dropped);
      }
    };
    const numRuns = process.env.FUZZ ? 1500 : 6;
    fc.assert(fc.property(fc.array(move, { minLength: 6, maxLength: 14 }), amendments, fc.nat(), holds), {
      seed: 10,
      numRuns,
    });
    expect(replays).toBeGreaterThan(numRuns);
  });
});

describe('an amendment that would change a later result', () => {
  function contested(later = '@ana /activate power:Sense dice:11') {
    const game = torgGame();
    const { reply } = game.play(
      '@ana /power torg name:Sense difficulty:12 strain:5',
      '@ana /activate power:Probe dice:5',
    );
    game.play(later);
    return { ...game, spend: (values = {}) => game.send('@ana', { button: reply.messages[0].buttons[0].id, values }) };
  }

  test('asks the GM in public, and changes nothing until they go ahead', () => {
    const { play, spend, refuse } = contested();
    const asked = spend({ dice: '19' });
    expect(asked).toMatchObject({ ok: false, private: false, characters: { Mara: { possibilities: 3 } } });
    expect(asked.text).toMatch(/11 Success: Mara activates Sense → Failure/);
    expect(asked.reply.messages[0].pings).toEqual(['gm']);
    expect(refuse('@ana press Go ahead')).toMatch(/Only a GM/);
    expect(play('press Go ahead').characters.Mara).toMatchObject({ possibilities: 2, powers: [{ name: 'Probe' }] });
  });

  test('keeps the dice that it drew, so that asking again is no re-roll', () => {
    const { spend, play, table } = contested();
    spend();
    const rolls = dump(table)[5];
    spend();
    play('press Go ahead');
    expect([rolls.length, dump(table)[5]]).toEqual([1, rolls]);
  });

  test('is asked afresh if more has happened before the GM answers', () => {
    const { spend, play, attempt } = contested();
    spend();
    play('@ana /drop');
    expect(attempt('press Go ahead')).toMatchObject({ ok: false, text: expect.stringMatching(/would change/) });
    expect(play('press Go ahead').pings).toContain('ana');
  });

  test('tells only the GM of a secret one', () => {
    const { spend, play, attempt } = contested('/activate character:Mara power:Sense secret:true dice:11');
    expect(spend().text).toMatch(
      /^Mara’s reaction to entry 10 \(Possibility\) would change what has happened since.\nNothing happens/,
    );
    expect(attempt('press GM view')).toMatchObject({ private: true, text: expect.stringMatching(/Sense → Failure/) });
    expect(JSON.stringify(play('press Go ahead').reply.messages[0].card)).not.toMatch(/Later entries|activate Sense/);
  });

  test('drops an entry that the rules now refuse', () => {
    const { attempt, play } = torgGame();
    play('@ana /activate power:Probe dice:15', '@ana /maintain');
    expect(attempt('/fix entry:9 dn-modifier:9').text).toMatch(/10 Mara keeps Probe going.* → would be dropped/);
    expect(play('press Go ahead').characters.Mara).toMatchObject({ time: 10, powers: [] });
  });
});

describe('/fix', () => {
  test('gives a roll to another character, with its dice', () => {
    const { play } = torgGame();
    const { events, characters } = play('@ana /activate power:Probe dice:15', '/fix character:Teo');
    expect(events[0]).toMatchObject({ character: 'Teo', total: 14 });
    expect(characters).toMatchObject({ Mara: { time: 0, powers: [] }, Teo: { time: 10, powers: [{ name: 'Probe' }] } });
  });

  test('reaches any option through set:', () => {
    const { play, refuse } = torgGame();
    play('/character adjust character:Mara shock:7 reason:Fell', '@ana /activate power:Probe dice:15');
    expect(play('/fix entry:9 set:"Shock=2, reason: slipped: twice"')).toMatchObject({
      text: expect.stringMatching(/slipped: twice/),
      characters: { Mara: { shock: 2, time: 10 } },
    });
    expect(refuse('/fix entry:9 set:"shok 2"')).toMatch(/its value: penalty: shock:/);
    expect(refuse('/fix entry:9 set:"shock=lots"')).toMatch(/shock: takes a whole number/);
  });

  test('of an edit that was moved ahead of a roll keeps the roll', () => {
    const { play } = torgGame();
    play('@ana /activate power:Probe dice:15', '@ana /character torg name:Mara manipulation:17', '/fix');
    const { characters } = play('/fix entry:10 set:perception=9');
    expect(characters.Mara).toMatchObject({ time: 10, powers: [{ name: 'Probe' }] });
    expect(play('/fix entry:9').events[0]).toMatchObject({ total: 19 });
  });

  test('of a /character entry keeps to its character, whoever has the name now', () => {
    const { play, refuse } = torgGame();
    play('/character torg name:Spy hidden:true', '@ana /character torg name:Spy');
    expect(Object.keys(play('/fix entry:9 set:mind=12').characters)).toEqual([
      'Mara',
      'Teo',
      'Guard',
      'Spy (NPC)',
      'Spy',
    ]);
    expect(play('/status character:Spy (NPC)', '/character show character:Spy (NPC)').text).toMatch(/Mind 12/);
    expect(refuse('/fix entry:3 set:name=Teo')).toMatch(/share a name/);
    expect(play('/fix entry:3 set:name=Moira').characters.Moira.possibilities).toBe(3);
    const { reply } = play('/character torg name:Moira possibilities:9');
    expect(play(`/fix entry:${reply.entry} set:name=Teo`).characters).toMatchObject({
      Moira: { possibilities: 3 },
      Teo: { possibilities: 9 },
    });
  });

  test('keeps a roll from players who could not see it when it was made', () => {
    const { play } = torgGame();
    play('/character torg name:Spy hidden:true', '/check score:9 note:plugh', '/character torg name:Spy npc:false');
    const { reply } = play('/fix entry:10');
    expect(reply.messages.map((message) => message.private)).toEqual([true]);
  });

  test('reaches a roll whose target has since been deleted', () => {
    const { play, attempt } = torgGame();
    play('@ana /activate power:Probe target:Guard dice:15');
    attempt('/character delete character:Guard');
    play('press Delete');
    expect(play('/fix entry:9 dn-modifier:1').events[0]).toMatchObject({ difficulty: 13 });
  });

  test('asks what the command would have asked', () => {
    const { play, attempt } = torgGame();
    play('@ana /activate power:Probe dice:15', '/time');
    expect(attempt('/fix entry:10 for:10m').buttons).toEqual(['Keep powers', 'End powers']);
    expect(play('press End powers')).toMatchObject({
      text: expect.not.stringMatching(/same dice/),
      characters: { Mara: { time: 600, penalty: 0, powers: [] } },
    });
  });

  test('leaves a later roll that rests on nothing it changes', () => {
    const game = torgGame();
    game.play('@ana /activate power:Probe dice:5', '@ben /activate power:Probe dice:15');
    expect(bodyOf(game, game.play('/fix entry:9 dn-modifier:-9')).replays).toBeUndefined();
  });

  test('stops at twenty later entries, once the round after it has ended', () => {
    const { play, refuse } = torgGame();
    play(...Array(21).fill('@ana /recover for:1'), '/time for:2');
    expect(refuse('/fix entry:9 for:2')).toMatch(/More than 20 later entries/);
    expect(play('/fix entry:10 for:2').characters.Mara.time).toBe(220);
  });
});

describe('a point is spent exactly once', () => {
  test('when the pool was set after the roll', () => {
    const { play } = torgGame();
    play('@ana /activate power:Probe dice:5', '@ana /character torg name:Mara possibilities:5');
    expect(play('@ana press Possibility').characters.Mara.possibilities).toBe(4);
  });

  test('when /fix moves that edit ahead of the roll', () => {
    const { play } = torgGame();
    play(
      '@ana /activate power:Probe dice:5',
      '@ana press Possibility',
      '@ana /character torg name:Mara possibilities:5',
    );
    expect(play('/fix entry:10').characters.Mara.possibilities).toBe(5);
  });

  test('and not when none is left now', () => {
    const { play, refuse } = torgGame();
    play('@ana /activate power:Probe dice:5', '@ana /character torg name:Mara possibilities:0');
    expect(refuse('@ana press Possibility')).toMatch(/no Possibility left/);
  });
});

test('a reaction is not held up by an entry that players never saw', () => {
  const { play, send } = alternityGame();
  const { reply } = play('@ana /power alternity name:Mind Shield rank:1', '@ana /activate power:Mind Shield dice:15');
  play('/activate character:Guard power:Contact target:Ilse secret:true dice:12');
  const spent = send('@ana', { button: reply.messages[0].buttons[0].id });
  expect(spent).toMatchObject({ ok: true, text: expect.not.stringMatching(/Guard|Later entries/) });
});

test('players can neither change the catalogue nor find a hidden entry in the log', () => {
  const { play, refuse, send } = torgGame();
  expect(send('', upload('power import', 'name,difficulty\nZap,9')).ok).toBe(true);
  expect(refuse('@ana /power forget name:Zap catalogue:true')).toMatch(/Only a GM/);
  expect(play('@ana /log').text).not.toMatch(/hidden|Guard/i);
});

test('Again repeats the action on the same target, on new dice and the sheet as it is', () => {
  const { play, refuse } = torgGame();
  play(
    '@ana /activate power:Probe target:Teo note:plugh dice:2',
    '@ben /character adjust rename:Ravi',
    '@ana /character torg name:Mara manipulation:40',
  );
  expect(refuse('@ben press Again')).toMatch(/Only their player or the GM/);
  const { text } = play('@ana press Again');
  expect(text).toMatch(/Mara uses Probe on Ravi\nActivation 40/);
  expect(text).not.toMatch(/plugh|typed/);
});
