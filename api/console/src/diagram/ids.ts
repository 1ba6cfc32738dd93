/** Restores an id in which each byte that bpmn-js would refuse is spelled `_xHH_`. */
export function unescapeId(written: string): string {
  return written.replace(/(?:_x[0-9A-F]{2}_)+/g, (run) => {
    const bytes = (run.match(/[0-9A-F]{2}/g) ?? []).map((digits) => parseInt(digits, 16));
    return new TextDecoder().decode(Uint8Array.from(bytes));
  });
}

const escapeBytes = (text: string): string =>
  Array.from(new TextEncoder().encode(text), (byte) => `_x${byte.toString(16).toUpperCase().padStart(2, '0')}_`).join(
    '',
  );

/** The spelling that bpmn-js accepts, as the server writes it. */
export const escapeId = (id: string): string =>
  id.replace(/^[\d.-]|_(?=x[\da-fA-F]{2}(_|[^\w.-]))|[^\w.-]/gu, escapeBytes);
