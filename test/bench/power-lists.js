// Power lists that are within the limit on bytes, and ask as much of the reader as they can.
import { unzipSync, zipSync } from 'fflate';
import { writeXlsx } from 'hucre';

const LIST = 'name,difficulty,strain\nHush,9,7\n';
const SHEET = 'xl/worksheets/sheet1.xml';

function repeated(count, textAt) {
  return Array.from({ length: count }, (_, index) => textAt(index + 3)).join('');
}

export async function awkwardPowerLists() {
  const rows = [
    ['name', 'difficulty', 'strain'],
    ['Hush', 9, 7],
  ];
  const parts = unzipSync(await writeXlsx({ sheets: [{ name: 'Powers', rows }] }));
  const workbook = (moreRows, afterRows = '') => {
    const xml = Buffer.from(parts[SHEET]).toString().replace('</sheetData>', `${moreRows}</sheetData>${afterRows}`);
    return zipSync({ ...parts, [SHEET]: Buffer.from(xml) });
  };
  const styled = (column, line) => `<row r="${line}"><c r="${column}${line}" s="0"/></row>`;
  const valued = (column, line) => `<row r="${line}"><c r="${column}${line}"><v>1</v></c></row>`;
  return {
    '85,000 rows of a comma and a form feed': LIST + ',\f\n'.repeat(85_000),
    'the same, and then a word': `${LIST}${',\f\n'.repeat(85_000)}x`,
    '250,000 empty lines, and then a word': `${LIST}${'\n'.repeat(250_000)}x`,
    '10,000 rows that no separator makes as long as the header': `name,a;b\tc\n${'x\n'.repeat(9999)}`,
    '10,000 rows of 24 separators': `name\n${`${',;\t'.repeat(8)}x\n`.repeat(9999)}`,
    'a styled cell in the last row': workbook(styled('C', 1_048_576)),
    'a styled cell in the last row and column': workbook(styled('XFD', 1_048_576)),
    'a styled cell in the last column of 20,000 rows': workbook(repeated(20_000, (line) => styled('XFD', line))),
    'a value in the last row and column': workbook(valued('XFD', 1_048_576)),
    'a value in the last column of 20,000 rows': workbook(repeated(20_000, (line) => valued('XFD', line))),
    'one merge of the whole sheet': workbook(
      valued('A', 3) + valued('A', 10_000),
      '<mergeCells><mergeCell ref="A3:XFD1048576"/></mergeCells>',
    ),
  };
}
