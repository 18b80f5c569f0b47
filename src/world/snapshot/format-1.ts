// Format 1 named a mesh or trigger by its order of adding, and a portal by its name.
import type { Value } from "../../base/layout.ts";
import { mapOrdinals } from "../level/format-1.ts";
import { locateTriangle } from "../level/former.ts";
import { findCellMap } from "../rooms/map.ts";
import { listTriggers } from "../volumes/triggers.ts";
import type { World } from "../world.ts";
import type { Snapshot } from "./format.ts";
import type { MissingItem } from "./keys.ts";

/** The fields of a character that held the number of a mesh. */
const MESH_FIELDS: ReadonlySet<string> = /* @__PURE__ */ new Set([
  "state.groundMesh",
  "state.crushedBy",
  "state.features.mantle.mesh",
  "state.features.climb.mesh",
  "state.features.climb.haul.mesh",
  "state.features.swim.haul.mesh",
]);

/** The triangle that a character stood on may now be an instance's. */
function findGroundAgain({ meshes }: World, fields: readonly string[], values: Value[]): void {
  const [mesh, triangle] = [fields.indexOf("state.groundMesh"), fields.indexOf("state.groundTriangle")];
  const ground = meshes.get(values[mesh] as number);
  if (!ground || typeof values[triangle] !== "number") return;
  [values[mesh], values[triangle]] = locateTriangle(ground, values[triangle]);
}

/** Puts ids in place of a snapshot's numbers. Returns what the world lacks, with its number or name for a key. */
export function migrateFormat1(world: World, { characters, layouts, parts }: Snapshot): MissingItem[] {
  const missing = new Map<string, MissingItem>();
  const noteMissing = (kind: MissingItem["kind"], name: Value): void =>
    void missing.set(`${kind} ${name}`, { kind, key: String(name) });
  const map = findCellMap(world);
  const toMeshId = mapOrdinals(world.meshes.values(), (ordinal) => noteMissing("mesh", ordinal));
  const toTriggerId = mapOrdinals(listTriggers(world), (ordinal) => noteMissing("trigger", ordinal));

  for (const { layout, values } of characters) {
    for (const [at, field] of layouts[layout].fields.entries()) {
      const value = values[at];
      if (MESH_FIELDS.has(field) && typeof value === "number") values[at] = toMeshId(value);
      if (field === "state.cell" && typeof value === "string" && !map?.cells.has(value)) noteMissing("cell", value);
      if (field === "state.triggers" && Array.isArray(value)) values[at] = value.map(toTriggerId);
    }
    findGroundAgain(world, layouts[layout].fields, values);
  }
  for (const { name, version, values } of parts) {
    for (const value of values) {
      if (name === "movingMeshes" && Array.isArray(value)) value[0] = toMeshId(value[0]);
      const isPortalName = name === "portals" && version === 1 && typeof value === "string";
      if (isPortalName && !map?.portals.has(value)) noteMissing("portal", value);
    }
  }
  return [...missing.values()];
}
