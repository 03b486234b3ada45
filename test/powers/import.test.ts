import { createSinglebyteEncoder } from '@exodus/bytes/single-byte.js';
import fc from 'fast-check';
import { unzipSync, zipSync } from 'fflate';
import { writeOds, writeXlsx } from 'hucre';
import { expect, test } from 'vitest';
import { alternityGame, dump, torgGame, upload } from '#test/support/table.ts';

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

const ROWS = [
  ['name', 'difficulty', 'strain', 'duration', 'group'],
  ['Déjà Vu', 12, 'effect+2', 9, 'Telepathy, Kinesis'],
  ['Empathy', 11, 10],
];

/** Each sheet is its rows, or all that the library takes for one. */
function workbook(sheets, write = writeXlsx) {
  return write({
    sheets: Object.entries(sheets).map(([name, rows]) => (Array.isArray(rows) ? { name, rows } : { name, ...rows })),
  });
}
const PLAIN = await workbook({ Powers: ROWS });

/** A workbook whose sheet has been rewritten. */
function altered(change) {
  const [parts, path] = [unzipSync(PLAIN), 'xl/worksheets/sheet1.xml'];
  return zipSync({ ...parts, [path]: Buffer.from(change(Buffer.from(parts[path]).toString())) });
}

const withRows = (rows) => altered((xml) => xml.replace('</sheetData>', `${rows}</sheetData>`));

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
  ['Excel’s CSV', Buffer.from(CLEAN.replaceAll('\n', '\r\n'), 'latin1')],
  ['Excel’s Unicode text', Buffer.from(`\ufeff${ROWS.map((row) => row.join('\t')).join('\r\n')}`, 'utf16le')],
  ['a workbook', PLAIN],
  ['a workbook with a cover sheet', await workbook({ Cover: [['Our game']], Powers: ROWS })],
  [
    'a hidden sheet first, and a tab named by a year last',
    await workbook({
      Old: { rows: [['name'], ['Gone']], hidden: true },
      Powers: ROWS,
      2019: { rows: [['x']], hidden: true },
    }),
  ],
  [
    'a hidden row',
    await workbook({ P: { rows: [...ROWS, ['Secret', 1]], rowDefs: new Map([[3, { hidden: true }]]) } }),
  ],
  ['a styled cell in the last row', withRows('<row r="1048576"><c r="C1048576" s="0"/></row>')],
  ['a styled cell in the last corner', withRows('<row r="1048576"><c r="XFD1048576" s="0"></c></row>')],
  ['a styled cell with no address', withRows('<row r="1048576"><c s="0"/><c s="0"/></row>')],
  ['formatted empty rows, saved as CSV', CLEAN + ',"",\f\r\n'.repeat(20_000)],
  ['a title that starts with TABLE', `TABLE 2: POWERS\n${CLEAN}`],
  [
    'semicolons, and more commas than those',
    'name;difficulty;strain;duration;group;notes\nDéjà Vu;12;effect+2;9;Telepathy, Kinesis;a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q\nEmpathy;11;10',
  ],
  [
    'the labels of the rewrite',
    'Power,Activation Difficulty,Psi Strain,Base Duration,Groups\nDéjà Vu,12,Effect Value+2,9 (1 minute),"Telepathy, Kinesis"\nEmpathy,11,10',
  ],
  [
    'a table’s own headers and durations',
    'Power,Activation DN,Strain (rating),Duration,Power group\nDéjà Vu,12,effect+2,a minute,Telepathy/Kinesis\nEmpathy,11,10,8 (40 seconds),—',
  ],
])('%s gives the same catalogue', { tags: 'slow' }, (_, text) => expect(importing(text).catalogue).toEqual(CATALOGUE));

test.each(['---', '"---","---"', ',,'])('rows of %s do not count towards the limit', { tags: 'slow' }, (divider) => {
  const powers = Array.from({ length: 500 }, (_, index) => `Power ${index},9\n${divider}\n`);
  expect(importing(`name,difficulty\n${powers.join('')}`).catalogue).toHaveLength(500);
});

test.each([
  ['Excel’s CSV', Buffer.from('name\r\nSeer\x92s Eye \x96 Far', 'latin1'), 'Seer’s Eye – Far'],
  ['Excel’s Unicode text', Buffer.from('\ufeffname\r\nЗов’s 🔮', 'utf16le'), 'Зов’s 🔮'],
  ['UTF-8', 'name\nЗов’s 🔮', 'Зов’s 🔮'],
  ['UTF-8 under an empty line', '\nname\nЗов’s 🔮', 'Зов’s 🔮'],
  ['UTF-8 with a byte-order mark', '\ufeffname\nЗов’s 🔮', 'Зов’s 🔮'],
])('%s keeps every letter and mark', (_, bytes, name) => expect(importing(bytes).catalogue).toMatchObject([{ name }]));

test('a styled empty cell keeps the place of a cell that has no address', () => {
  const row = '<row r="4"><c t="str"><v>Hush</v></c><c r="B4" s="0"/><c><v>7</v></c></row>';
  expect(importing(withRows(row)).catalogue[2]).toEqual({ name: 'Hush', strain: { plus: 7 }, groups: [] });
});

test.each([
  ['windows-1250', 'Czytanie myśli'],
  ['windows-1250', 'Władza'],
  ['windows-1250', 'Čtení myšlenek'],
  ['windows-1251', 'Чтение мыслей'],
  ['windows-1252', 'Café'],
  ['windows-1252', 'Déjà Vu'],
  ['windows-1252', 'Naïve Mind'],
  ['windows-1252', 'Mêlée Boost'],
  ['windows-1252', 'Gedankenübertragung'],
])('%s keeps the letters of %s, and the reply says that they are a guess', (encoding, name) => {
  const { catalogue, text } = importing(createSinglebyteEncoder(encoding)(`name,difficulty\r\n${name},12\r\n`));
  expect(catalogue).toMatchObject([{ name }]);
  expect(text).toMatch(/not Unicode.*best guess.*CSV UTF-8/);
});

test('a lone letter among English words, which fits several code pages, is quoted in the reply as it was read', () => {
  const list = 'name,text\nCzytanie myśli,The psychic sees the thing that is in the mind of the target';
  const { catalogue, text } = importing(createSinglebyteEncoder('windows-1250')(list));
  expect(text).toMatch(new RegExp(`best guess.*${catalogue[0].name.split(' ')[1]}.*press Undo`));
});

test.each([
  ['UTF-8 prose with one accent', 'name,text\nSéance,The psychic sees the thing that is in the mind of the target'],
  ['UTF-8 whose first accent is near its end', `name,text\n${`,${' '.repeat(999)}\n`.repeat(250)}Séance,`],
  ['big-endian UTF-16', Buffer.from('\ufeffname\nSéance', 'utf16le').swap16()],
  ['Excel’s CSV with only a curly quote', Buffer.from('name,text\nSeance,A seer\x92s call', 'latin1')],
])('%s leaves no doubt', (_, bytes) => {
  const { catalogue, text } = importing(bytes);
  expect(catalogue[0].name).toMatch(/^S[eé]ance$/);
  expect(text).not.toMatch(/guess/);
});

test.each(['13.0', '13,0', '13.00', '13.0000', '13.', '+13', '1.3E+01', '1,30e1', '130E-1', '12.999999999999998'])(
  '%s is a whole number in every column of numbers',
  (cell) => {
    expect(importing(`name;difficulty;strain;duration\n${Array(4).fill(cell).join(';')}`).catalogue).toMatchObject([
      { name: cell, difficulty: 13, strain: { plus: 13 }, duration: 13 },
    ]);
  },
);

test('an Alternity modifier of −2.0 is two steps', () => {
  const { catalogue } = importing('name,discipline,modifier\nHum,ESP,−2.0', alternityGame());
  expect(catalogue).toMatchObject([{ modifier: [-2, -2, -2] }]);
});

test.each([
  ['40 seconds', { duration: 8 }],
  ['round', { duration: 5 }],
  ['1 round', { duration: 5 }],
  ['every 2 minutes', { duration: 11 }],
  ['per hour', { duration: 18 }],
  ['1 day (25)', { duration: 25 }],
  ['Instant', { instant: true }],
])('a duration of %s', (cell, fields) => {
  expect(importing(`name,duration\nHush,${cell}`).catalogue).toEqual([{ name: 'Hush', groups: [], ...fields }]);
});

test('the form takes a duration as a span too', () => {
  expect(torgGame().play('/power torg name:Hush strain:3 duration:1 hour').text).toMatch(/every 1h/);
});

test('the reply names each row that it passed over, and a heading gives its group to the powers below', () => {
  const { text, catalogue } = importing('Our list\nname,DN\nKinesis\nHush,9\nname,DN\nTotal Recall,3\nTotal,12');
  expect(catalogue).toMatchObject(['Hush', 'Total Recall'].map((name) => ({ name, groups: ['Kinesis'] })));
  expect(text.split('\n').slice(1, 6)).toEqual([
    'Read “DN” as difficulty.',
    'Passed over line 1: “Our list” is above the header.',
    'Passed over line 3: “Kinesis” is a power group.',
    'Passed over line 5: “name” repeats the header.',
    'Passed over line 7: “Total” is a row of totals.',
  ]);
});

test('a heading in the table’s own words is no power, and ends the group above it', () => {
  const { catalogue } = importing('name,DN\nTelepathy (Mind)\nHush,9\nPSYCHOKINESIS\nLift,8\nTotal: 2 powers');
  expect(catalogue.map(({ name, groups }) => [name, ...groups])).toEqual([['Hush', 'Telepathy'], ['Lift']]);
  expect(importing('NAME,DN\nHUSH,9\nLIFT').catalogue).toHaveLength(2);
});

test('a broad skill heads its powers, and Cost is doubted only where there is no Price', () => {
  const { text, catalogue } = importing('Skill,Cost,Duration\nTelepathy,5\nDream Walk,3,Extended', alternityGame());
  expect(catalogue).toEqual([{ name: 'Dream Walk', discipline: 'Telepathy', cost: 3, extended: true }]);
  expect(text).toMatch(/“Cost” was read as energy points.*head it Price.*line 2: “Telepathy” is a broad skill/s);
  expect(importing('name,cost,price\nContact,1,3', alternityGame()).text).not.toMatch(/was read as/);
});

test('a column with an option’s own name wins over a synonym', () => {
  const { text, catalogue } = importing('Skill,Name\nmanipulation,Hush');
  expect(catalogue).toMatchObject([{ name: 'Hush' }]);
  expect(text).toMatch(/Columns not read: “Skill”/);
});

test('a merged cell serves each of its rows, and a red number keeps its sign', async () => {
  const rows = [['name', 'discipline', 'modifier'], ['Hum', 'ESP', -2], ['Buzz']];
  const cells = new Map([['1,2', { value: -2, style: { numFmt: '0;[Red]0' } }]]);
  const merges = [1, 2].map((column) => ({ startRow: 1, endRow: 2, startCol: column, endCol: column }));
  const { catalogue } = importing(await workbook({ P: { rows, cells, merges } }), alternityGame());
  expect(catalogue).toMatchObject(Array(2).fill({ discipline: 'ESP', modifier: [-2, -2, -2] }));
});

test('a range that Excel saved as a date is refused, and one with its unit is taken', () => {
  const list = (range) => importing(`name,discipline,range\nHum,ESP,${range}`, alternityGame());
  expect(list('5/10/2020').text).toMatch(/Its range was saved as a date/);
  expect(list('5/10/2020 m').catalogue).toMatchObject([{ range: [5, 10, 2020] }]);
});

test('of two axioms, Kinesis takes Tech', () => {
  expect(
    importing('name,group,axioms\nA,Kinesis,"Social 20, Tech 25"\nB,Telepathy,"Tech 25, Social 20"').catalogue.map(
      ({ axiom }) => axiom,
    ),
  ).toEqual([25, 20]);
});

test('a cell under no header is named, and so is the one sheet that was read', async () => {
  expect(importing(`${CLEAN}A,1,1,5,Kinesis,Telepathy`).text).toMatch(/Line 4 has “Telepathy” under no header/);
  expect(importing(await workbook({ Old: ROWS, New: ROWS })).text).toMatch(/Only the sheet “Old” was read/);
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
      // A mindwalker has 1 off the price of 3.
      skillPoints: 3,
      powers: [{ name: 'Dream Walk' }],
    },
  );
});

test.each([
  ['a bad number', `Title\r\n\r\n${CLEAN}Hush,hard,1`, /Line 6: difficulty: takes a whole number/],
  ['a fraction', `${CLEAN}Hush,1.25E+01,1`, /Line 4: difficulty: takes a whole number/],
  ['a value in the last row', withRows('<row r="1048576"><c r="C1048576"><v>1</v></c></row>'), /10000 lines/],
  ['a word below 20,000 empty rows', `${CLEAN}${',,,,\n'.repeat(20_000)}x`, /10000 lines/],
  ['a repeated name', `${CLEAN}EMPATHY,1,1`, /Line 4: Empathy is on an earlier line/],
  ['a row with no name', `${CLEAN},1,1`, /Line 4: Add name:/],
  ['an open quote', `${CLEAN}"A,1,1`, /quotation mark on line 4/],
  ['no header', 'Hush,9,7', /No header row/],
  ['an empty file', '', /No header row/],
  [
    'a strain that Excel took for a date',
    await workbook({ P: [ROWS[0], ['A', 1, new Date(0)]] }),
    /Line 2: Its strain.*date/,
  ],
  ['a duration that is no span', 'name,duration\nHush,a while', /Line 2: “a while” is not a duration/],
  ['an error from a formula', 'name,DN\n#N/A,3', /Line 2: Its name shows the error #N\/A/],
  ['an OpenDocument file', await workbook({ P: ROWS }, writeOds), /OpenDocument.*xlsx/],
  ['an older workbook', Buffer.from('d0cf11e0a1b11ae1', 'hex'), /older .xls/],
  ['a picture', Buffer.from('89504e470d0a1a0a0000', 'hex'), /not plain text/],
  ['half a workbook', PLAIN.subarray(0, 900), /damaged, locked or not a spreadsheet/],
  ['a workbook that unpacks to 5 MiB', altered((xml) => xml + ' '.repeat(5 << 20)), /4 MiB unpacked/],
  [
    'a cell in row 900,000,000',
    altered((xml) => xml.replace('<row r="3"', '<row r="900000000"').replace(/r="(.)3"/g, 'r="$1900000000"')),
    /damaged/,
  ],
  [
    'a cell in the last column',
    altered((xml) => xml.replace('r="C3"', 'r="XFD3"')),
    /Line 3 has more than 256 columns/,
  ],
  [
    'one long text in many cells',
    await workbook({ P: Array(40).fill(Array(5).fill('x'.repeat(30_000))) }),
    /two million characters/,
  ],
  ['too many rows', `name\n${Array.from({ length: 600 }, (_, index) => `P${index}`).join('\n')}`, /500 powers/],
  ['260,000 columns', `name${','.repeat(260_000)}x`, /Line 1 has more than 256 columns/],
  ['9,000 columns', `name${',x'.repeat(9000)}`, /Line 1 has more than 256 columns/],
  ['too many bytes', 'x'.repeat(300_000), /256 KiB/],
])('%s is refused, and nothing is imported', { tags: 'slow' }, (_, bytes, reason) => {
  expect(importing(bytes)).toMatchObject({ ok: false, text: expect.stringMatching(reason), catalogue: [] });
});

test('the difficulty column may be headed DN, as on the cards', () => {
  const { send } = torgGame();
  expect(send('', upload('power import', 'Name;DN\nFar Hearing;14')).text).toMatch(/Far Hearing DN 14/);
});

test('a workbook with a spoilt sheet is refused with nothing imported, or gives powers that can be listed', () => {
  const junk = fc.constantFrom('', '<', '"', '-1', '1e99', 'XFD1048576', '<row>', '<c t="e">', '&#0;', '</sheetData>');
  const edit = fc.tuple(fc.nat(), junk, fc.constantFrom(1, 1, 20_000));
  const spoil = (edits) => (xml) =>
    edits
      .reduce((parts, [at, piece, times]) => parts.with(at % parts.length, piece.repeat(times)), xml.split(/(["<>])/))
      .join('');
  const holds = (edits) => {
    const { ok, catalogue, game } = importing(altered(spoil(edits)));
    expect(catalogue.length > 0).toBe(ok);
    game.play('/power list catalogue:true', '/game export');
    game.close();
  };
  fc.assert(fc.property(fc.array(edit, { minLength: 1, maxLength: 3 }), holds), {
    seed: 14,
    numRuns: process.env.FUZZ ? 2000 : 4,
  });
});
