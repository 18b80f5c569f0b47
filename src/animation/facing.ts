// Models should face +z, but VRM 0.x and many exports face the other way.
import { findFeet } from "./feet.ts";
import { createPoser, type Rig } from "./rig.ts";

/**
 * Whether a rig at rest faces -z, or null if its feet do not tell. Its left foot is then at -x. Some rigs only have
 * their sides misnamed, so the toes must agree.
 */
export function facesBackward(rig: Rig, footNames?: readonly string[]): boolean | null {
  const rest = createPoser(rig, [])(0);
  const feet = findFeet(rig, rest, footNames);
  if (feet.length === 0) return null;
  const [left, right] = feet.map(({ node }) => rest(node));
  if (right.x - left.x <= Math.abs(right.z - left.z)) return false;
  if (feet.some(({ soles }) => soles.length < 2)) return null;
  return feet.every(({ soles: [ankle, toe] }) => rest(toe.node).z < rest(ankle.node).z);
}

/** The same rig under one more node, which gives it half a turn. */
export function turnAround({ nodes, animations }: Rig): Rig {
  return {
    nodes: [{ name: "", parent: -1, rotation: [0, 1, 0, 0] }, ...nodes.map((it) => ({ ...it, parent: it.parent + 1 }))],
    animations: animations.map((animation) => ({
      ...animation,
      tracks: animation.tracks.map((track) => ({ ...track, node: track.node + 1 })),
    })),
  };
}
