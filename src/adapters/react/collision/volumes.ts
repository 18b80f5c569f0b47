// A rebuild keeps the volumes and rooms that it does not change. Otherwise everyone in a trigger would leave it and
// enter it again, and a portal that the game has closed would open.
import { type AddedLevel, addLevel, type LevelContents, removeLevel, type World } from "../../../index.ts";
import { groupBy } from "../../../level/scene/nodes.ts";
import { describeProperties } from "./changes.ts";

/** One volume, or all the rooms, as it is in the world. */
export interface Kept {
  readonly description: string;
  readonly added: AddedLevel;
}

const NOTHING: AddedLevel = { meshes: [], platforms: [], triggers: [], water: [], ladders: [], cells: [], portals: [] };

function split({ triggers = [], water = [], ladders = [], cells = [], portals = [] }: LevelContents): LevelContents[] {
  return [
    ...triggers.map((it) => ({ triggers: [it] })),
    ...water.map((it) => ({ water: [it] })),
    ...ladders.map((it) => ({ ladders: [it] })),
    ...(cells.length > 0 ? [{ cells, portals }] : []),
  ];
}

function describe(contents: LevelContents): string {
  return JSON.stringify(contents, (key, value) => (key === "userData" ? describeProperties(value) : value));
}

/** Makes `kept` hold a level's volumes and rooms, none of which may ride a platform. */
export function updateVolumes(world: World, kept: Kept[], level: LevelContents): void {
  const spare = groupBy(kept.splice(0), ({ description }) => description);
  const wanted = split(level).map((contents) => {
    const description = describe(contents);
    return { contents, description, old: spare.get(description)?.shift() };
  });
  for (const { added } of [...spare.values()].flat()) removeLevel(world, added);
  for (const { contents, description, old } of wanted)
    kept.push(old ?? { description, added: addLevel(world, contents) });
}

export function joinLevels(levels: readonly AddedLevel[]): AddedLevel {
  const fields = Object.keys(NOTHING) as (keyof AddedLevel)[];
  return { ...NOTHING, ...Object.fromEntries(fields.map((key) => [key, levels.flatMap<unknown>((it) => it[key])])) };
}
