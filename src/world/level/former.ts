// Format 1 had no shared shapes. What it stored speaks of each mesh as plain triangles, with its instances among them.

import type { Mesh } from "../../collision/mesh.ts";
import { type IndexedTriangles, listTriangles } from "../../collision/soup.ts";
import type { MeshPart } from "../../collision/surface.ts";
import { type Copies, digestTriangles, joinWhole } from "./whole.ts";

/** What is scaled to nothing. Format 1 had that in a mesh too, and so had these parts. */
export type Collapsed = Copies & { readonly parts: readonly MeshPart[] };

/** A mesh as format 1 had it. */
export interface FormerMesh {
  /** In the world's frame, unless it moves. They are worked out for each call. */
  listTriangles(mesh: Mesh): IndexedTriangles;
  readonly parts?: readonly MeshPart[];
  /** The meshes that were parts of it, in order, with the triangle at which each began. */
  readonly instances?: { readonly ids: number[]; readonly starts: number[]; readonly sizes: number[] };
  /** The `starts` of `instances` do not count it. */
  readonly collapsed?: Collapsed;
  /** That of its triangles, once it has been needed. */
  fingerprint?: string;
}

/** The `ordinal` of a mesh that was a part of another. */
export const UNNUMBERED = -1;

/** By the mesh, or by the positions from which one will be made. */
const formerMeshes: WeakMap<object, FormerMesh> = /* @__PURE__ */ new WeakMap();

export function noteFormerMesh(owner: object, former: FormerMesh): void {
  formerMeshes.set(owner, former);
}

/** Gives a mesh whatever was noted for the positions that it is made of. */
export function inheritFormerMesh(mesh: Mesh, positions: object | undefined): void {
  const former = formerMeshes.get(positions as object);
  if (former) formerMeshes.set(mesh, former);
}

/** Undefined if format 1 had it as it is. */
export function findFormerMesh(mesh: Mesh): FormerMesh | undefined {
  return formerMeshes.get(mesh);
}

/** The former mesh that had some copies, and what is scaled to nothing, among the triangles that are left. */
export function joinFormerMesh(copies: Copies | undefined, collapsed: Collapsed | undefined): FormerMesh {
  const added = [copies, collapsed].filter((it) => it !== undefined);
  return {
    listTriangles: ({ source }) => added.reduce(joinWhole, listTriangles(source)),
    parts: collapsed?.parts,
    collapsed,
  };
}

export function fingerprintFormerMesh(mesh: Mesh, former: FormerMesh): string {
  former.fingerprint ??= digestTriangles(former.listTriangles(mesh));
  return former.fingerprint;
}

/** The ids of the meshes that a former one has become, its own first. */
export function listHeirs(mesh: Mesh): number[] {
  return [mesh.id, ...(findFormerMesh(mesh)?.instances?.ids ?? [])];
}

/** The id of the mesh that now has one of a former mesh's triangles, and the triangle's number there. */
export function locateTriangle(mesh: Mesh, formerTriangle: number): [mesh: number, triangle: number] {
  const { collapsed, instances } = findFormerMesh(mesh) ?? {};
  const { ids = [], starts = [], sizes = [] } = instances ?? {};
  const before = collapsed?.geometries.filter((_, at) => collapsed.starts[at] < formerTriangle) ?? [];
  const dropped = before.reduce((sum, { indices }) => sum + indices.length / 3, 0);
  const triangle = Math.max(0, formerTriangle - dropped);
  let taken = 0;
  for (let at = 0; starts[at] <= triangle; at++) {
    if (triangle < starts[at] + sizes[at]) return [ids[at], triangle - starts[at]];
    taken += sizes[at];
  }
  return [mesh.id, triangle - taken];
}
