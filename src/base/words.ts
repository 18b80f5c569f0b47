// Reads names and values as people type them into an editor.

const YES = /^(true|yes|on|1(\.0+)?)$/;
const NO = /^(false|no|off|none|0(\.0+)?)$/;

/** The lower-case words of a name, without its numbers: "mixamorig:LeftFoot.001" has mixamorig, left and foot. */
export function splitWords(name: string): string[] {
  const spaced = name.replace(/(\p{Ll})(\p{Lu})/gu, "$1 $2");
  return spaced.toLowerCase().match(/\p{L}+/gu) ?? [];
}

/** As `splitWords`, but initials are a word too, as in "LFoot". Where "NOcol" may be typed, that would be wrong. */
export function splitInitialsAndWords(name: string): string[] {
  return splitWords(name.replace(/\p{Lu}(?=\p{Lu}\p{Ll})/gu, "$& "));
}

/** For patterns to match: "PlayerSpawn_2.001" is "player spawn". */
export function toWords(name: string): string {
  return splitWords(name).join(" ");
}

/** Undefined unless it is a plain yes or no. */
export function toBoolean(value: unknown): boolean | undefined {
  if (typeof value === "object") return undefined;
  const word = String(value).trim().toLowerCase();
  return YES.test(word) ? true : NO.test(word) ? false : undefined;
}
