export type Cell = string | number | boolean | null | undefined;

/** Quotes a cell, and keeps a spreadsheet from reading text as a formula. */
function encode(cell: Cell): string {
  if (typeof cell !== 'string') return String(cell ?? '');
  const inert = /^(\s*[=+\-@＝＋－＠]|[\t\r\n])/.test(cell) ? `'${cell}` : cell;
  return `"${inert.replaceAll('"', '""')}"`;
}

/** The byte order mark makes Excel read UTF-8. */
export const toCsv = (rows: Cell[][]) => `\uFEFF${rows.map((row) => `${row.map(encode).join(',')}\r\n`).join('')}`;
