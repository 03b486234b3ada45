import { describe, expect, test } from 'vitest';
import { alternityGame, armedGame, idOf, insist, torgGame } from '#test/support/table.ts';

const pressOn = ({ send }, result, user, label) => send(user, { button: idOf(result, label), values: {} });

describe('Torg', () => {
  test('a Possibility keeps the die, adds one, and recomputes the strain, once', () => {
    const { play, refuse } = torgGame();
    play('@ben /activate power:Probe dice:7');
    const result = play('@ben press Possibility dice:3');
    expect(result.events).toMatchObject([{ total: 16, success: true }, { type: 'strain' }]);
    expect(result.characters.Teo).toMatchObject({ time: 10, possibilities: 2, powers: [{ state: 'in-use' }] });
    expect(result.buttons).not.toContain('Possibility');
    expect(refuse('@ben press Possibility dice:3')).toMatch(/stale/);
  });

  test('a card is free, stacks with a Possibility, and does not charge it twice', () => {
    const { play } = torgGame();
    const result = play(
      '@ben /activate power:Probe dice:1',
      '@ben press Possibility dice:2',
      '@ben press Card or Up dice:12',
    );
    expect(result.events[0].roll.die).toBe(23);
    expect(result.characters.Teo.possibilities).toBe(2);
  });

  test('seeded faces are kept too', () => {
    const { play } = torgGame();
    const first = play('@ana /activate power:Probe');
    expect(play('@ana press Card or Up').events[0].roll.faces).toEqual(first.events[0].roll.faces);
  });

  test('only the owner or the GM may spend', () => {
    const { play, refuse } = torgGame();
    play('@ben /activate power:Probe dice:7');
    expect(refuse('@ana press Possibility')).toMatch(/Only their player or the GM/);
    expect(play('press Possibility').characters.Teo.possibilities).toBe(2);
  });

  test('on a card with several rolls it rescues the last, and the span plays on', () => {
    const { play } = torgGame();
    play('@ana /activate power:Probe hold:true dice:15', '@ana /maintain for:3m dice:15 2');
    const result = play('@ana press Possibility dice:11 16');
    expect(result.events.map(({ total }) => total)).toEqual([16, 15, 17]);
    expect(result.characters.Mara.powers).toHaveLength(1);
  });

  test('buying off a knockout keeps the power going', () => {
    const { play, refuse } = torgGame();
    play('@ana /power torg name:Storm difficulty:5 strain:27');
    expect(refuse('@ana /activate power:Storm dice:15')).toMatch(/would knock Mara out/);
    expect(play('@ana press Go ahead').characters.Mara).toMatchObject({ unconscious: true, wounds: 1, powers: [] });
    expect(play('@ana press Buy off').characters.Mara).toMatchObject({
      unconscious: false,
      wounds: 0,
      shock: 2,
      possibilities: 2,
      powers: [{ name: 'Storm' }],
    });
  });

  test('a target defends against the stored total, and may spend on that defence', () => {
    const { play, refuse } = torgGame();
    play('@ana /activate power:Probe target:Teo dice:15');
    expect(refuse('@ana press Defend')).toMatch(/Teo/);
    const tied = play('@ben press Defend dice:17');
    expect(tied.events.filter(({ kind }) => kind === 'use' || kind === 'defence')).toMatchObject([
      { total: 16, difficulty: 16, success: true },
      { total: 16, difficulty: 16, success: false },
    ]);
    const held = play('@ben press Possibility dice:5');
    expect(held.text).toMatch(/^No effect/);
    expect(held.characters).toMatchObject({ Mara: { possibilities: 3, time: 10 }, Teo: { possibilities: 2, time: 0 } });
  });

  test('an active defence keeps the attacker’s multi-action modifier, so it is never worse than the passive one', () => {
    const { play } = torgGame();
    play('@ana /activate power:Probe target:Teo actions:1 dice:15');
    expect(play('@ben press Defend dice:1').events.at(-1)).toMatchObject({ kind: 'defence', total: 12 + 2 + 1 });
  });

  test('later actions leave the chance open, and one’s own is played again after it', () => {
    const { play } = torgGame();
    play('@ana /activate power:Probe dice:2', '@ben /recover', '@ana press Card or Up dice:2', '@ana /recover');
    const { text, characters } = play('@ana press Possibility dice:15');
    expect(text).toMatch(/^Success: Mara activates Probe.*\nMara, as things now stand/s);
    expect(characters.Mara).toMatchObject({ possibilities: 2, powers: [] });
  });

  test('a keep-ready check that /time failed can be rescued from the party’s card', () => {
    const { play } = torgGame();
    play('@ana /activate power:Probe hold:true dice:15', '/time for:70s powers:keep dice:2');
    expect(play('@ana press Possibility dice:15').characters).toMatchObject({
      Mara: { time: 70, powers: [{ state: 'held' }] },
      Teo: { time: 70 },
    });
  });

  test('a plain check needs no character, and takes a card once', () => {
    const { play, refuse } = torgGame();
    expect(play('@cy /check score:10 difficulty:10 dice:11').text).toMatch(/^Minimal success/);
    expect(refuse('@ana press Card or Up')).toMatch(/Only a GM/);
    expect(play('/fix difficulty:11').events).toMatchObject([{ total: 10, success: false }]);
    play('@cy /check score:10 dice:11');
    expect(play('@cy press Card or Up dice:2').text).toMatch(/total of 18/);
    expect(refuse('@cy press Card or Up')).toMatch(/stale/);
  });

  test('a plain check is open until the next round has ended', () => {
    const { play, refuse } = torgGame();
    play('@ana /check score:10 difficulty:20 dice:11');
    play('/time', '@ana press Card or Up dice:2', '/time');
    expect(refuse('@ana press Possibility')).toMatch(/stale/);
  });

  test('a roll keeps its target through a new name, or a newcomer with a like one', () => {
    const { play } = torgGame();
    play(
      '@ana /activate power:Probe target:Gu dice:5',
      '/character torg name:Gunther hidden:true',
      '/character adjust character:Guard rename:Sentry',
    );
    expect(play('@ana press Possibility dice:9').text).toMatch(/^Success: Mara uses Probe on Sentry/);
    expect(play('/fix target:Teo').text).toMatch(/on Teo/);
  });

  test('a defender against an NPC sees their own die, and none of its numbers', () => {
    const { play } = torgGame();
    const { text, events } = play('/activate power:Daze target:Mara dice:19', '@ana press Defend dice:7');
    expect(text).toMatch(/Defence ✗ fails, on die 7/);
    expect(events).toEqual([expect.not.objectContaining({ difficulty: expect.anything() })]);
  });

  test('the unconscious take damage, passively', () => {
    const { play } = torgGame();
    play('@ana /character adjust k:true o:true');
    expect(play('@ana /resist against:14 damage:true').characters.Mara.shock).toBe(1);
  });
});

describe('Alternity', () => {
  test('a Last Resort starts the power that had failed, once', () => {
    const { play, refuse } = alternityGame();
    expect(play('@ana /activate power:Contact dice:17', '@ana press Last Resort').characters.Ilse).toMatchObject({
      pp: 9,
      lastResort: 1,
      powers: [{ name: 'Contact' }],
    });
    expect(refuse('@ana press Last Resort')).toMatch(/stale/);
  });

  test('a Last Resort recomputes what the power did to its target', () => {
    const { play } = alternityGame();
    play('@ana /power alternity name:Tire', '@ana /activate power:Tire target:Kell dice:9');
    expect(play('@ana press Last Resort').characters.Kell.fatigue).toBe(2);
  });

  test('a Last Resort on a party’s rest does not rest it again for a newcomer', () => {
    const { play } = alternityGame();
    play(
      '@ana /character adjust pp:1',
      '/time for:1h rest:true dice:15 1',
      '@cy /character sample',
      '@cy /activate power:Contact dice:2',
    );
    expect(play('@ana press Last Resort').characters).toMatchObject({
      Ilse: { time: 3600, pp: 2 },
      Mara: { time: 3600, powers: [{ name: 'Contact' }] },
    });
  });

  test('a Mind Shield that has faded by the attacker’s clock adds nothing', () => {
    const { play } = alternityGame();
    play('@ben /power alternity name:Mind Shield', '@ben /activate power:Mind Shield dice:9 1', '@ana /recover for:4h');
    expect(play('@ana /activate power:Contact target:Kell dice:19 1').events[0].step).toBe(1);
    const late = play('@ana /recover for:1h dice:2 1', '@ana /activate power:Contact target:Kell dice:2');
    expect(late.events[0].step).toBe(0);
    expect(late.characters.Kell.powers).toHaveLength(1);
  });

  test('a target’s card warns of the collapse that Tire has brought near', () => {
    const { play } = alternityGame();
    play('@ben /character adjust fatigue:4', '@ana /power alternity name:Tire');
    expect(play('@ana /activate power:Tire target:Kell dice:9 8 1').text).toMatch(/Collapses in 1 round/);
  });

  test('/resist throws off a Contact, and asks whose where there are several', () => {
    const { play, refuse } = alternityGame();
    play('@ana /activate power:Contact target:Kell dice:6', '/activate power:Contact target:Kell dice:9');
    expect(refuse('@ben /resist')).toMatch(/Ilse, Guard/);
    const result = play('@ben /resist power:ilse dice:3 2');
    expect(result.events[0]).toMatchObject({ kind: 'resist', step: 2 });
    expect(result.characters.Ilse.powers).toEqual([]);
  });
});

describe('a Last Resort on an action check', () => {
  function fighting() {
    const game = alternityGame();
    const start = game.play('/fight start with:Guard dice:15 15 19');
    return { ...game, spend: (user, name) => pressOn(game, start, user, `Last Resort (${name})`) };
  }

  test('is closed by its character’s own action, and not by another’s', () => {
    const { play, spend } = fighting();
    play('@ana /fight do what:aim');
    expect(spend('@ana', 'Ilse').text).toMatch(/only until they acted/);
    expect(spend('@ben', 'Kell').characters.Kell.lastResort).toBe(0);
  });

  test('is closed once the next round has begun', () => {
    const { play, spend } = fighting();
    expect(play('/time').fight.round).toBe(2);
    expect(spend('@ana', 'Ilse').text).toMatch(/only until they acted in that round/);
  });
});

test('a recap offers no Possibility to a character who has spent their last since the roll', () => {
  const { play } = torgGame();
  const { buttons } = play('@ana /activate power:Probe dice:5', '@ana /spend amount:3', '@ana /recap');
  expect(buttons).toContain('Card or Up (your Probe)');
  expect(buttons).not.toContain('Possibility (your Probe)');
});

test('a character who is not in the fight can still spend on a roll', () => {
  const { play } = torgGame();
  play('/fight start with:Guard heroes:Teo', '@ana /check skill:Mind difficulty:12 dice:5');
  expect(play('@ana press Possibility dice:15').characters.Mara.possibilities).toBe(2);
});

describe('the card of an attack that a correction has overtaken', () => {
  /** Guard 1 hits Teo, and the GM then corrects the entry before that. Returns Ben’s press of his old button. */
  function pressedAfter(earlier, secret, correction, label) {
    const game = armedGame('torg');
    const attack = game.play(earlier, `/attack character:Guard 1 target:Teo secret:${secret} dice:15`);
    insist(game, `/fix entry:16 ${correction}`);
    return pressOn(game, attack, '@ben', `${label} (Teo)`);
  }
  const TEO = '/character torg name:Teo dexterity:9';

  test.each([
    ['is dropped', '/damage character:Guard 1 amount:1', false, 'amount:35', 'Defend', /has overtaken its roll/],
    ['now misses', TEO, false, 'set:dexterity=27', 'Buy off', /no longer allows it/],
    ['now goes unnoticed', TEO, true, 'set:toughness=27', 'Defend', /no longer allows it/],
  ])('takes no reaction if the attack %s', (_, earlier, secret, correction, label, reason) =>
    expect(pressedAfter(earlier, secret, correction, label)).toMatchObject({
      ok: false,
      text: expect.stringMatching(reason),
      characters: { Teo: { possibilities: 3, shock: 0 } },
    }),
  );
});

describe('the GM’s view of an entry', () => {
  test('offers an NPC’s Defend, and not a player’s, until the entry is replaced', () => {
    const { play } = torgGame();
    expect(play('@ana /attack target:Guard, Teo dice:19', '/log entry:9').buttons).toEqual(['Defend (Guard)']);
    expect(play('/fix dn-modifier:1', '/log entry:9').buttons).toEqual([]);
  });

  test('offers an NPC’s Buy off, and not the Defend that is on the public card', () => {
    const { play } = torgGame();
    play('/character torg name:Guard possibilities:2', '@ana /power torg name:Zap difficulty:5 strain:5 damage:mental');
    const { buttons } = play('@ana /activate power:Zap effect:15 target:Guard dice:15', '/log entry:11');
    expect(buttons).toContain('Buy off (Guard)');
    expect(buttons).not.toContain('Defend (Guard)');
  });

  test('offers nothing once the entry has been erased', () => {
    const { play, attempt } = torgGame();
    play('@ana /attack target:Guard dice:19');
    attempt('@ana /forget-me');
    expect(play('@ana press Forget me', '/log entry:9').buttons).toEqual([]);
  });
});
