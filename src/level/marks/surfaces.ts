import { toWords } from "../../base/words.ts";
import type { Surface } from "../../collision/surface.ts";
import type { PlacedNode } from "../scene/nodes.ts";
import { alongFront, defined, readFlag, readLayers, readNumber, readText, readVelocity } from "./properties.ts";

/** Only what was marked. A conveyor is in the level's frame. */
export interface SurfaceMarks extends Partial<Surface> {
  oneWay?: boolean;
  layers?: number;
}

const ICE_FRICTION = 0.05;
/** Metres per second. */
const CONVEYOR_SPEED = 2;
const BOUNCE_SPEED = 12;
const MAX_VALUE = 1000;

/** Only the end of a name counts, so that "Ice cream van" is ordinary. A collision mark may follow. */
const NAMED =
  /\b(ice|conveyor|bounce|one ?way)( (belt|pad|floor|platform))?( (conv)?col( ?only)?| collision| collider)?$/;

export function isSurfaceName(name: string): boolean {
  return NAMED.test(toWords(name));
}

function readName(node: PlacedNode): SurfaceMarks {
  const word = NAMED.exec(toWords(node.name))?.[1];
  if (word === "ice") return { friction: ICE_FRICTION };
  if (word === "conveyor") return { conveyor: alongFront(node, CONVEYOR_SPEED) };
  if (word === "bounce") return { bounce: BOUNCE_SPEED };
  return word ? { oneWay: true } : {};
}

function readExtras(node: PlacedNode, warnings: string[]): SurfaceMarks {
  if (Object.keys(node.extras).length === 0) return {};
  const isIce = readFlag(node, "ice");
  const iceFriction = isIce === undefined ? undefined : isIce ? ICE_FRICTION : 1;
  return defined({
    material: readText(node, "material"),
    friction: readNumber(node, "friction", { high: MAX_VALUE }, warnings) ?? iceFriction,
    conveyor: readVelocity(node, "conveyor", CONVEYOR_SPEED, warnings),
    bounce: readNumber(node, "bounce", { high: MAX_VALUE, whenYes: BOUNCE_SPEED }, warnings),
    oneWay: readFlag(node, "oneway"),
    layers: readLayers(node, warnings),
  });
}

/** A property beats a name, and a node's own mark beats its parent's. */
export function readSurfaces(nodes: PlacedNode[], warnings: string[]): Map<PlacedNode | null, SurfaceMarks> {
  const surfaces = new Map<PlacedNode | null, SurfaceMarks>();
  for (const node of nodes) {
    surfaces.set(node, { ...surfaces.get(node.parent), ...readName(node), ...readExtras(node, warnings) });
  }
  return surfaces;
}
