// OBJ has no units, but SketchUp and Maya name theirs in a comment.

const DECLARED = /^#\s*(?:File units\s*=|This file uses)\s*(milli|centi|inch|feet|yard)(\w*)/im;
const METRES: Record<string, number> = { milli: 0.001, centi: 0.01, inch: 0.0254, feet: 0.3048, yard: 0.9144 };
/** Metres. Many model in metres whatever their tool says, which shows in a level that would be smaller than this. */
const MIN_SIZE = 3;

/** The scale is not applied, since the renderer would still draw the file unscaled. `size` is in the file's units. */
export function checkUnits(header: string, size: number, warnings: string[]): void {
  const [, unit, ending] = DECLARED.exec(header) ?? [];
  const scale = METRES[unit?.toLowerCase()];
  if (!(size * scale >= MIN_SIZE)) return;
  warnings.push(`The file says that it is in ${unit}${ending}, but it was read as metres. Set a scale of ${scale}.`);
}
