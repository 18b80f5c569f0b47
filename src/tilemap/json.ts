// Parses a map's JSON. A list of cells takes 8 bytes of heap for each, so long ones go straight into typed arrays.

const CELL_LIST = /"(?:data|intGridCsv)"\s*:\s*\[(?=[\d\s,-]{256})/g;
/** In characters: how much of a list is parsed at once. */
const SLICE_LENGTH = 65_536;
/** The key of the object that stands in for a list. No editor writes it. */
const STAND_IN = "\u0000cells";

export function parseJson(text: string): Record<string, unknown> {
  const lists: Uint32Array[] = [];
  const parts: string[] = [];
  let done = 0;
  try {
    for (const match of text.matchAll(CELL_LIST)) {
      const start = match.index + match[0].length;
      const end = text.indexOf("]", start);
      parts.push(text.slice(done, start - 1), JSON.stringify({ [STAND_IN]: lists.length }));
      lists.push(parseCells(text.slice(start, end)));
      done = end + 1;
    }
    if (lists.length > 0) return putBack(JSON.parse(parts.join("") + text.slice(done)), lists);
  } catch {
    // Parsing the text as it is lets the usual checks say what is wrong, and where.
  }
  return JSON.parse(text);
}

/** Throws unless the text is whole numbers between commas. */
function parseCells(text: string): Uint32Array {
  let count = 1;
  for (let at = text.indexOf(","); at >= 0; at = text.indexOf(",", at + 1)) count++;
  const cells = new Uint32Array(count);
  let filled = 0;
  for (let start = 0, end = 0; start < text.length; start = end + 1) {
    end = text.indexOf(",", start + SLICE_LENGTH);
    if (end < 0) end = text.length;
    for (const value of JSON.parse(`[${text.slice(start, end)}]`)) {
      if (value !== value >>> 0 && value !== (value | 0)) throw new RangeError("Not a cell.");
      cells[filled++] = value;
    }
  }
  if (filled !== count) throw new RangeError("A cell is missing.");
  return cells;
}

/** A reviver would do, but it makes parsing several times slower. */
function putBack(root: Record<string, unknown>, lists: Uint32Array[]): Record<string, unknown> {
  const pending = [root];
  for (let holder = pending.pop(); holder; holder = pending.pop()) {
    for (const key in holder) {
      const value = holder[key] as Record<string, unknown> | null;
      if (typeof value !== "object" || value === null) continue;
      if (STAND_IN in value) holder[key] = lists[value[STAND_IN] as number];
      else pending.push(value);
    }
  }
  return root;
}
