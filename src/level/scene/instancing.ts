// A mesh with instances, whose expanded triangles cost nothing until somebody asks for them.

import { digestTriangles, type Instancing, type LevelInstance, type LevelMesh } from "../../world/level/instances.ts";
import { flatten, layOut, type Soup, type SurfaceOf } from "./flatten.ts";
import type { InstanceReader } from "./instances.ts";
import type { Geometry, PlacedNode } from "./nodes.ts";

/** Do not spread it, which would expand it. */
export type StillMesh = Omit<Soup, "bounds"> & Pick<LevelMesh, "instancing">;

/** Also notes in `owners` the instances that each node gave. */
export function toStillMesh(
  nodes: PlacedNode[],
  surfaceOf: SurfaceOf,
  readInstances: InstanceReader,
  owners: Map<PlacedNode, LevelInstance[]>,
): StillMesh {
  const { parts, starts } = layOut(nodes, surfaceOf);
  for (const [at, node] of nodes.entries()) {
    const own = readInstances(node, starts[at]);
    if (own) owners.set(node, own);
  }
  const instances = nodes.flatMap((node) => owners.get(node) ?? []);
  const { positions, indices } = flatten(nodes.filter((node) => !owners.has(node)));
  if (instances.length === 0) return { positions, indices, parts };
  return expandOnDemand(nodes, parts, { instances, rest: { positions, indices } });
}

/** `structuredClone` reads `positions` before `instancing`, so a copy has the checksum too. */
function expandOnDemand(nodes: PlacedNode[], parts: Soup["parts"], instancing: Instancing): StillMesh {
  let whole: Geometry | undefined;
  function expand(): Geometry {
    whole ??= flatten(nodes);
    instancing.checksum ??= digestTriangles(whole);
    return whole;
  }
  return {
    get positions() {
      return expand().positions;
    },
    set positions(positions) {
      expand().positions = positions;
    },
    get indices() {
      return expand().indices;
    },
    set indices(indices) {
      expand().indices = indices;
    },
    parts,
    instancing,
  };
}
