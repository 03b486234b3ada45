import { expect, test } from 'vitest';
import { alternityGame, dump, torgGame, upload } from '../support/table.ts';

const CLEAN = 'name,difficulty,strain,duration,group\nDéjà Vu,12,effect+2,9,"Telepathy, Kinesis"\nEmpathy,11,10,,\n';
const CATALOGUE = [
  {
    name: 'Déjà Vu',
    difficulty: 12,
    strain: { basis: 'effect', plus: 2 },
    duration: 9,
    groups: ['Telepathy', 'Kinesis'],
  },
  { name: 'Empathy', listed: 'empathy', difficulty: 11, strain: { plus: 10 }, duration: 8, groups: [] },
];

function importing(bytes, game = torgGame()) {
  return {
    ...game.send('', upload('power import', bytes)),
    catalogue: JSON.parse(dump(game.table)[0][0].catalogue),
    game,
  };
}

test.each([
  ['the clean form', CLEAN],
  ['a byte-order mark and CRLF', `\ufeff${CLEAN.replaceAll('\n', '\r\n')}`],
  ['semicolons', 'name;difficulty;strain;duration;group\nDéjà Vu;12,0;effect+2;9;Telepathy, Kinesis\nEmpathy;11;10;;'],
  [
    'tabs',
    'name\tdifficulty\tstrain\tduration\tgroup\nDéjà Vu\t12\teffect+2\t9\tTelepathy, Kinesis\nEmpathy\t11\t10\t\t',
  ],
  [
    'any header case and order',
    ' Group ,NAME,Difficulty,Strain,Duration\nTelepathy/Kinesis, Déjà Vu ,12,Effect + 2,9\n,Empathy,11,10',
  ],
  [
    'a title and empty rows',
    `Our powers; by name,,,,\n\n,,,,\n${CLEAN.replace('\nEmpathy', '\n,,,,\n\nEmpathy')},,,,\n`,
  ],
  ['a divider and a code fence', `~~~\n${CLEAN.replace('\nEmpathy', '\n---,---\nEmpathy')}~~~\n`],
])('%s gives the same catalogue', (_, text) => expect(importing(text).catalogue).toEqual(CATALOGUE));

test.each(['---', '"---","---"', ',,'])('rows of %s do not count towards the limit', (divider) => {
  const powers = Array.from({ length: 500 }, (_, index) => `Power ${index},9\n${divider}\n`);
  expect(importing(`name,difficulty\n${powers.join('')}`).catalogue).toHaveLength(500);
});

test('a row of totals is named, and is not taken for a power', () => {
  const { text, catalogue } = importing(`${CLEAN}Total,23,,9,`);
  expect(text).toMatch(/Line 4 looks like a row of totals/);
  expect(catalogue).toEqual([]);
  expect(importing('name\nTotal Recall').catalogue).toMatchObject([{ name: 'Total Recall' }]);
});

test('an imported power fills in /power, and a column that is not read is named', () => {
  const { text, game } = importing('name,difficulty,strain,Notes\nHush,9,7,quiet');
  expect(text).toMatch(/Columns not read: “Notes”/);
  expect(game.play('@ana /power torg name:hush', '@ana /activate power:Hush dice:15').events).toMatchObject([
    { difficulty: 9 },
    { rating: 7 },
  ]);
});

test('an Alternity list can be learnt from', () => {
  const { game } = importing('Name;Discipline;Extended;Price\nDream Walk;telepathy;x;3', alternityGame());
  game.play('@ana /character alternity name:Ilse skill-points:5');
  expect(game.play('@ana /learn name:dream w', '@ana /activate power:Dream Walk dice:9').characters.Ilse).toMatchObject(
    {
      skillPoints: 2,
      powers: [{ name: 'Dream Walk' }],
    },
  );
});

test.each([
  ['a bad number', `Title\r\n\r\n${CLEAN}Hush,hard,1`, /Line 6: difficulty: takes a whole number/],
  ['a repeated name', `${CLEAN}EMPATHY,1,1`, /Line 4: Empathy is on an earlier line/],
  ['a row with no name', `${CLEAN},1,1`, /Line 4: Add name:/],
  ['a stray separator', `${CLEAN}A,1,1,5,Kinesis,Telepathy`, /Line 4: It has more cells/],
  ['an open quote', `${CLEAN}"A,1,1`, /quotation mark.*after line 3/],
  ['no header', 'Hush,9,7', /No header row/],
  ['an empty file', '', /No header row/],
  ['Windows-1252', Buffer.from(CLEAN, 'latin1'), /not UTF-8.*CSV UTF-8/],
  ['UTF-16', Buffer.from(`\ufeff${CLEAN}`, 'utf16le'), /not UTF-8/],
  ['too many rows', `name\n${Array.from({ length: 600 }, (_, index) => `P${index}`).join('\n')}`, /500 powers/],
  ['260,000 columns', `name${','.repeat(260_000)}`, /Line 1 has more than 20000 characters/],
  ['9,000 columns', `name${',x'.repeat(9000)}`, /Line 1 has more than 256 columns/],
  ['too many bytes', 'x'.repeat(300_000), /256 KiB/],
])('%s is refused, and nothing is imported', (_, bytes, reason) => {
  expect(importing(bytes)).toMatchObject({ ok: false, text: expect.stringMatching(reason), catalogue: [] });
});

test('the difficulty column may be headed DN, as on the cards', () => {
  const { send } = torgGame();
  expect(send('', upload('power import', 'Name;DN\nFar Hearing;14')).text).toMatch(/Far Hearing DN 14/);
});
