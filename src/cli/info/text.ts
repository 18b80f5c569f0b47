import { printable } from "../exit.ts";

const MAX_LISTED = 8;
const LABEL_WIDTH = 11;

/** Lines of a label and its text. Those with no text are left out. */
export function formatRows(rows: string[][]): string {
  return rows
    .filter(([, text]) => text !== "")
    .map(([label, text]) => label.padEnd(LABEL_WIDTH) + printable(text))
    .join("\n");
}

export function formatList(items: string[]): string {
  const more = items.length > MAX_LISTED ? ` and ${items.length - MAX_LISTED} more` : "";
  return items.slice(0, MAX_LISTED).join(", ") + more;
}
