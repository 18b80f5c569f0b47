// A mesh with instances, whose expanded triangles cost nothing until somebody asks for them.

import type { Instancing, LevelInstance, LevelMesh } from "../../world/level/instances.ts";
import { digestTriangles, joinWhole } from "../../world/level/whole.ts";
import { listCollapsed, listCopies, noteCollapsed } from "./copies.ts";
import { layOut, type Soup, type SurfaceOf, viewFlattened } from "./flatten.ts";
import type { InstanceReader, PlacedInstance } from "./instances.ts";
import { countTriangles, type Geometry, type PlacedNode } from "./nodes.ts";

/** Do not spread it, which would expand it. */
export type StillMesh = Omit<Soup, "bounds"> & Pick<LevelMesh, "instancing">;

/** Also notes in `owners` the instances that each node gave. */
export function toStillMesh(
  nodes: PlacedNode[],
  surfaceOf: SurfaceOf,
  reader: InstanceReader,
  owners: Map<PlacedNode, LevelInstance[]>,
): StillMesh {
  const { parts, starts, isFar, triangles } = layOut(nodes, surfaceOf);
  const copied = new Map<PlacedNode, number>();
  const toInstance = ({ instance }: PlacedInstance): LevelInstance => instance;
  const placed = nodes.flatMap((node, at) => {
    const own = reader.read(node, starts[at]);
    if (!own) return [];
    copied.set(node, starts[at]);
    owners.set(node, own.map(toInstance));
    return own;
  });
  const others = nodes.filter((node) => !copied.has(node));
  const { positions, indices } = viewFlattened(others, isFar);
  const collapsed = triangles < countTriangles(nodes) ? listCollapsed(nodes, surfaceOf, reader.share) : undefined;
  if (placed.length === 0 && !collapsed) return { positions, indices, parts };
  return expandOnDemand(parts, {
    instances: placed.map(toInstance),
    placements: Float64Array.from(placed.flatMap(({ placement }) => placement)),
    rest: { positions, indices },
    copies: listCopies(copied, reader.share),
    collapsed,
  });
}

/** `structuredClone` reads `positions` before `instancing`, so a copy has the checksum too. */
function expandOnDemand(parts: Soup["parts"], instancing: Instancing): StillMesh {
  let whole: Geometry | undefined;
  function expand(): Geometry {
    whole ??= joinWhole(instancing.rest, instancing.copies);
    instancing.checksum ??= digestTriangles(whole);
    noteCollapsed(whole, instancing.collapsed);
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
