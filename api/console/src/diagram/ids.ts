/** Restores an id in which each byte that bpmn-js would refuse is spelled `_xHH_`. */
export function unescapeId(written: string): string {
  return written.replace(/(?:_x[0-9A-F]{2}_)+/g, (run) => {
    const bytes = (run.match(/[0-9A-F]{2}/g) ?? []).map((digits) => parseInt(digits, 16));
    return new TextDecoder().decode(Uint8Array.from(bytes));
  });
}
