// Turns drafts into findings: named, ranked and compared with the baseline.
import { groupBy } from "../../../base/group.ts";
import { type Vec3, vec3 } from "../../../base/vector.ts";
import type { Tile } from "../../../grid/maps/map.ts";
import { firstArea, placeOfCell } from "../../../grid/maps/places.ts";
import type { Floor } from "../../../grid/maps/terrain.ts";
import type { Grid, Place } from "../../../grid/types.ts";
import { nameBearing } from "../../causes/measures.ts";
import type { BaselineEntry } from "../../findings/baseline.ts";
import { compareKinds, type Finding, makeId, SEVERITIES } from "../../findings/finding.ts";
import { boxRound, isInBox, toPlaced } from "../../points.ts";
import { count } from "../../report/words.ts";
import type { TileDraft } from "./draft.ts";

/** The layers of all maps. A position's z is an index into these. */
export function listFloors(grid: Grid): Floor[] {
  return [...grid.areas.values()].flatMap(({ floors }) => floors);
}

export function toPosition(floors: readonly Floor[], { x, y, layer, map }: Required<Place>): Vec3 {
  return vec3(
    x,
    y,
    floors.findIndex(({ name, area }) => name === layer && area.name === map),
  );
}

function describeWay(tile: Required<Place>, spawn: Required<Place>): string {
  if (tile.map !== spawn.map) return `on the map ${tile.map}`;
  const [east, south] = [tile.x - spawn.x, tile.y - spawn.y];
  const away = Math.round(Math.hypot(east, south));
  return away === 0 ? "at the spawn" : `${count(away, "tile")} ${nameBearing(east, south)} of the spawn`;
}

/** The largest areas come first, and then the nearest things, since a way to those may open the rest. */
function rankSize({ size: { of, value } }: TileDraft): number {
  return of === "area" ? -value : value;
}

/** Sorts the drafts too, so that they stay in step with the findings. */
export function finishFindings(grid: Grid, drafts: TileDraft[], spawn: Required<Place>): Finding[] {
  const floors = listFloors(grid);
  const area = firstArea(grid);
  const uses = new Map<string, number>();
  drafts.sort((a, b) => compareKinds(a, b) || rankSize(a) - rankSize(b));
  return drafts.map(({ kind, severity, at, node = null, extent = [], way: _, ...details }) => {
    const tile =
      typeof at === "number"
        ? placeOfCell(grid.terrain, at)
        : { x: at.x, y: at.y, layer: area.floors[0].name, map: area.name };
    const position = toPosition(floors, tile);
    const id = makeId(kind, position);
    const use = (uses.get(id) ?? 0) + 1;
    uses.set(id, use);
    return {
      id: use > 1 ? `${id}-${use}` : id,
      kind,
      severity,
      position,
      tile,
      node,
      place: describeWay(tile, spawn),
      ...details,
      accepted: false,
      extent: extent.map(({ x, y }: Tile) => vec3(x, y, position.z)),
    };
  });
}

/** As for a level, an entry's size is the one in its message. */
function readCount(message = ""): number {
  return Number(message.match(/^[^"]*?(\d+) (open )?tiles?\b/)?.[1] ?? Infinity);
}

function accepts(entry: BaselineEntry, finding: Finding, mayMove: boolean): boolean {
  const { position, severity = "error", node, message, extent = [] } = entry;
  const hasMoved = position.x !== finding.position.x || position.y !== finding.position.y;
  if (hasMoved && !(mayMove && extent.length > 0 && finding.extent.length > 0)) return false;
  if (SEVERITIES.indexOf(severity) > SEVERITIES.indexOf(finding.severity)) return false;
  if (node !== undefined && node !== finding.node) return false;
  if (finding.size.of === "area" && finding.size.value > readCount(message)) return false;
  if (!entry.extent) return true;
  const box = boxRound(toPlaced(extent));
  return finding.extent.length <= extent.length && finding.extent.every((point) => isInBox(box, point, 0));
}

/** An entry accepts one finding that has not grown or become graver. Its tile may differ, as that of a trap moves with the spawn. */
export function markAccepted(findings: readonly Finding[], baseline: readonly BaselineEntry[]): void {
  const keyOf = ({ kind, position }: BaselineEntry): string => `${kind} ${position.z}`;
  const entries = groupBy(baseline, keyOf);
  // Those that have not moved go first, or a new trap within the box of an old one could take its entry.
  for (const mayMove of [false, true]) {
    for (const finding of findings.filter(({ accepted }) => !accepted)) {
      const unused = entries.get(keyOf(finding)) ?? [];
      const at = unused.findIndex((entry) => accepts(entry, finding, mayMove));
      finding.accepted = at >= 0;
      if (finding.accepted) unused.splice(at, 1);
    }
  }
}
