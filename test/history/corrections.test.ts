import { describe, expect, test } from 'vitest';
import { alternityGame, torgGame } from '#test/support/table.ts';

describe('/undo', () => {
  test('restores everything in public, and can itself be taken back', () => {
    const { play } = torgGame();
    const before = play('@ana /activate power:Probe dice:15').characters;
    const after = play('/time for:1m').characters;
    const undone = play('/undo');
    expect(undone.private).toBe(false);
    expect(undone.characters).toMatchObject(before);
    expect(play('press Redo').characters).toEqual(after);
    expect(play('/undo').characters).toMatchObject(before);
  });

  test('never rewinds the dice', () => {
    const { play } = torgGame();
    expect(
      play('@ana /activate power:Probe', '/undo', '@ana /activate power:Probe', '@ana /log entry:11').text,
    ).toMatch(/open roll 2\n/);
  });

  test('offers to take later entries in the way, and leaves the others', () => {
    const { play, refuse } = torgGame();
    play('@ana /activate power:Probe dice:15', '@ben /recover', '@ana /maintain');
    expect(refuse('/undo entry:9')).toMatch(/Undo all 2\?\n9 .*\n11 /);
    expect(play('press Undo').characters).toMatchObject({ Mara: { time: 0, powers: [] }, Teo: { time: 60 } });
  });

  test('its question goes stale if more is built meanwhile', () => {
    const { play, refuse } = torgGame();
    play('@ana /activate power:Probe dice:15', '@ana /maintain');
    refuse('/undo entry:9');
    play('@ana /maintain');
    expect(refuse('press Undo')).toMatch(/stale/);
  });

  test('undoing a Possibility returns to the first roll, and opens it again', () => {
    const { play } = torgGame();
    expect(
      play('@ben /activate power:Probe dice:7', '@ben press Possibility dice:3', '/undo').characters.Teo,
    ).toMatchObject({ time: 10, possibilities: 3, powers: [] });
    expect(play('@ben press Possibility dice:3').ok).toBe(true);
  });

  test('a player may undo only an own entry that drew no dice', () => {
    const { play, refuse } = torgGame();
    play('@ana /activate power:Probe dice:15', '@ana /drop', '@ben /recover');
    expect(play('@ana /undo').characters.Mara.powers).toHaveLength(1);
    expect(refuse('@ana /undo')).toMatch(/re-roll/);
    expect(refuse('@ana /undo entry:11')).toMatch(/only their own/);
  });

  test('a former GM cannot undo their way back', () => {
    const { play, refuse } = torgGame();
    play('/game gm user:@ana', '/game gm remove:true');
    expect(refuse('/undo')).toMatch(/more than your own characters/);
  });

  test('brings back a deleted character, unless the name has been taken', () => {
    const { play, refuse } = torgGame();
    refuse('@ana /character delete');
    play('@ana press Delete', '@ben /character sample name:mara');
    expect(refuse('/undo entry:9')).toMatch(/share a name/);
    expect(play('/undo', '/undo').characters.Mara.possibilities).toBe(3);
  });
});

describe('/fix', () => {
  test('runs a roll again on its dice with a corrected option, and the log keeps both', () => {
    const { play } = torgGame();
    play('@ana /activate power:Probe dn-modifier:5 dice:15');
    expect(play('/fix without:dn-modifier').events).toMatchObject([
      { total: 16, difficulty: 12, success: true },
      { type: 'strain' },
    ]);
    expect(play('@ana /log').text).toMatch(/10 Success.*replaces 9\n9 Failure/);
  });

  test('applies a sheet corrected since the roll, and keeps a Possibility already spent', () => {
    const { play } = torgGame();
    play(
      '@ben /activate power:Probe dice:1',
      '@ben press Possibility dice:2',
      '/character torg name:Teo manipulation:15',
      '@ben /power torg name:Probe strain:13',
    );
    const fixed = play('/fix entry:9');
    expect(fixed.events).toMatchObject([{ total: 15, success: true }, { rating: 13 }, {}]);
    expect(fixed.characters.Teo).toMatchObject({ time: 10, possibilities: 2, shock: 1 });
    expect(play('press Card or Up dice:2').events[0].total).toBe(23);
  });

  test('draws only what is newly needed, and never loses a face', () => {
    const { play } = alternityGame();
    const { control, situation } = play('@ana /activate power:Contact steps:1').events[0];
    expect(play('/fix steps:3 dice:8').events[0]).toMatchObject({ control, situation: [8] });
    const back = play('/fix steps:1');
    expect(back.events[0]).toMatchObject({ control, situation });
    expect(back.text).not.toMatch(/roll \d/);
  });

  test('is for the GM, and plays again what has built on the roll', () => {
    const { play, refuse } = torgGame();
    play('@ana /activate power:Probe dice:15', '@ana /maintain');
    expect(refuse('@ana /fix hold:true')).toMatch(/Only a GM/);
    expect(play('/fix hold:true').characters.Mara).toMatchObject({ time: 20, penalty: 0, powers: [{ state: 'held' }] });
    expect(refuse('/fix entry:3 hold:true')).toMatch(/Entry 3 has no option “hold”/);
  });
});

describe('/character adjust and /log', () => {
  test('outside damage is logged with its reason', () => {
    const { play } = torgGame();
    expect(play('/character adjust character:Mara shock:3 k:yes reason:Stun bolt').characters.Mara).toMatchObject({
      shock: 3,
      k: true,
    });
    expect(play('@ben /log entry:9').text).toMatch(/Stun bolt/);
  });

  test('the log pages, and filters by character', () => {
    const { play } = torgGame();
    play(...Array(9).fill('@ana /recover'), '@ben /recover');
    const first = play('@ben /log character:Mara');
    expect(first.text).toMatch(/^Log of Mara\n17 /);
    expect(play('@ben press Older').text).toMatch(/\n9 .*\n4 .*\n3 Mara joins[^\n]*\n\nNewest first/);
  });
});

describe('what a correction tells', () => {
  test('undoing a /fix says that the first version stands again', () => {
    const { play } = torgGame();
    const { text } = play('@ana /activate power:Probe dice:15', '/fix dn-modifier:9', '/undo');
    expect(text).toMatch(/Entry 9 stands again/);
    expect(text).not.toMatch(/new dice/);
  });

  test('a corrected roll says that it kept its dice', () => {
    const { text } = torgGame().play('@ana /activate power:Probe dice:15', '/fix dn-modifier:1');
    expect(text).toMatch(/The GM corrected entry 9, on the same dice, with dn-modifier:1\./);
  });

  test('players learn that a roll they saw is withdrawn', () => {
    const { play } = torgGame();
    const { reply } = play('/activate power:Daze target:Mara dice:19', '/fix without:target');
    expect(reply.messages[0]).toMatchObject({ private: false, card: { title: 'A roll is withdrawn' } });
  });

  test('a sheet correction wins over the number that a form gave', () => {
    const { play, refuse } = torgGame();
    play('@ana /power torg name:Empathy');
    refuse('@ana /activate power:Empathy');
    play('@ana press Enter numbers difficulty:21 strain:10 dice:11', '@ana /power torg name:Empathy difficulty:9');
    expect(play('/fix').events[0]).toMatchObject({ success: true });
  });

  test('a typed face can be typed again, and a drawn one cannot', () => {
    const { play, refuse } = torgGame();
    play('@ana /activate power:Probe dice:5');
    expect(play('/fix dice:15').text).toMatch(/^Success.*\n.*faces retyped/);
    play('@ben /check score:9');
    expect(refuse('/fix dice:15')).toMatch(/keeps its dice/);
  });
});
