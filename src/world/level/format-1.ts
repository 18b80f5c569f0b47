// Format 1 knew a level's items by their order of adding, which each keeps as its `ordinal`.
import { createMesh, type Mesh } from "../../collision/mesh.ts";
import type { World } from "../world.ts";
import { fingerprintData, fingerprintDescription } from "./fingerprint.ts";
import { type FormerMesh, findFormerMesh, fingerprintFormerMesh, UNNUMBERED } from "./former.ts";
import { type Item, listItemKinds } from "./items.ts";
import { MESH_KIND } from "./meshes.ts";

type Numbered = Item & { readonly ordinal: number };

/** Returns what gives the id of the item that has a number. One that none has stays, and so names nothing. */
export function mapOrdinals(
  items: Iterable<Numbered>,
  onMissing?: (ordinal: number) => void,
): (ordinal: number) => number {
  const ids = new Map(Array.from(items, ({ ordinal, id }) => [ordinal, id]));
  return (ordinal): number => {
    if (ordinal > 0 && !ids.has(ordinal)) onMissing?.(ordinal);
    return (ordinal > 0 && ids.get(ordinal)) || ordinal;
  };
}

function describeFormer(mesh: Mesh, former: FormerMesh): Item {
  const { name, surface, oneWay, layers, motion } = mesh;
  const bare = createMesh("format 1", { positions: [], name, surface, oneWay, layers, parts: former.parts });
  return Object.assign(MESH_KIND.describe({ ...bare, motion }), { shape: fingerprintFormerMesh(mesh, former) });
}

/** What `fingerprintLevel` gave for this level when it went by the order of adding. */
export function fingerprintNumberedLevel(world: World): string {
  const digests = listItemKinds(world).flatMap((kind) =>
    [...kind.list(world)].flatMap((item) => {
      if ((item as Numbered).ordinal === UNNUMBERED) return [];
      const former = findFormerMesh(item as Mesh);
      const data: Item & { mesh?: number } = former ? describeFormer(item as Mesh, former) : kind.describe(item);
      const numbers = { id: (item as Numbered).ordinal, mesh: data.mesh && world.meshes.get(data.mesh)?.ordinal };
      return fingerprintDescription(kind.name, { ...data, ...numbers, key: undefined });
    }),
  );
  return fingerprintData(digests);
}
