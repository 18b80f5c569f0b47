// The costs that a game gives its surfaces and volumes.

import { checkRange, checkVec3, show } from "../../../base/check.ts";
import { checkList } from "../../../base/kinds.ts";
import { type OptionTable, readOptions } from "../../../base/options.ts";
import { type Box, emptyBox, padBox } from "../../../base/vector.ts";
import type { World } from "../../../world/world.ts";
import { boxToUpright } from "../../upright/frame.ts";
import { MAX_COST } from "../terrain.ts";

/** What a metre of floor costs a path, from 1, as plain ground does, to 1,000. It is kept to two digits. */
export interface NavigationCosts {
  /** By a surface's `material`. Default none. */
  readonly materials?: Readonly<Record<string, number>>;
  /** For the floors and the water in each box. Default none. */
  readonly volumes?: readonly (Box & { readonly cost: number })[];
}

const COSTS: OptionTable<NavigationCosts> = {
  materials: { aka: "surfaces?|material|areas" },
  volumes: { default: [], check: checkList, aka: "boxes|zones|regions" },
};
const HINT = "Plain ground costs 1. To prefer one floor, make the others dearer.";

/** Checks them, and gives a copy in the upright frame. */
export function readCosts(caller: string, world: World, costs: NavigationCosts): Required<NavigationCosts> {
  const { materials = {}, volumes = [] } = { ...costs, ...readOptions(`${caller}: costs`, costs, COSTS) };
  const stray = Object.keys(costs).find((name) => !(name in COSTS));
  if (stray) {
    throw new RangeError(
      `${caller}: costs has no ${show(stray)}. Price a material with { materials: { ${stray}: 5 } }.`,
    );
  }
  const names = Object.keys(materials).sort();
  const check = (name: string, cost: number): number => checkRange(`${caller}: costs.${name}`, cost, 1, MAX_COST, HINT);
  return {
    materials: Object.fromEntries(names.map((name) => [name, check(`materials[${show(name)}]`, materials[name])])),
    volumes: volumes.map((volume, i) => {
      checkVec3(`${caller}: costs.volumes[${i}].min`, volume?.min);
      checkVec3(`${caller}: costs.volumes[${i}].max`, volume.max);
      return { ...boxToUpright(world, padBox(emptyBox(), volume, 0)), cost: check(`volumes[${i}].cost`, volume.cost) };
    }),
  };
}
