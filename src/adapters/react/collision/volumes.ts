// A rebuild keeps the volumes and rooms that it does not change. Otherwise everyone in a trigger would leave it and
// enter it again, and a portal that the game has closed would open.
import { type AddedLevel, addLevel, type LevelContents, removeLevel, type World } from "../../../index.ts";
import { describeProperties } from "./changes.ts";
import { type Kept, updateKept } from "./kept.ts";

const NOTHING: AddedLevel = {
  meshes: [],
  platforms: [],
  triggers: [],
  water: [],
  ladders: [],
  gravityFields: [],
  cells: [],
  portals: [],
};

function split(level: LevelContents): LevelContents[] {
  const { triggers = [], water = [], ladders = [], gravityFields = [], cells = [], portals = [] } = level;
  return [
    ...triggers.map((it) => ({ triggers: [it] })),
    ...water.map((it) => ({ water: [it] })),
    ...ladders.map((it) => ({ ladders: [it] })),
    ...gravityFields.map((it) => ({ gravityFields: [it] })),
    ...(cells.length > 0 ? [{ cells, portals }] : []),
  ];
}

/** `fromNode` follows the bounds of the whole level, and a volume stays the same when those change. */
function describe(contents: LevelContents): string {
  return JSON.stringify(contents, (key, value) => {
    if (key === "fromNode") return undefined;
    return key === "userData" ? describeProperties(value) : value;
  });
}

/** Makes `kept` hold a level's volumes and rooms, none of which may ride a platform. */
export function updateVolumes(world: World, kept: Kept<AddedLevel>[], level: LevelContents): void {
  const wanted = split(level).map((it) => ({ description: describe(it), add: (): AddedLevel => addLevel(world, it) }));
  updateKept(kept, wanted, (added) => removeLevel(world, added));
}

export function joinLevels(levels: readonly Partial<AddedLevel>[]): AddedLevel {
  const fields = Object.keys(NOTHING) as (keyof AddedLevel)[];
  return {
    ...NOTHING,
    ...Object.fromEntries(fields.map((key) => [key, levels.flatMap<unknown>((it) => it[key] ?? [])])),
  };
}
