// What a move has hold of. By this, animation follows a mode that it does not know by name.
import { type Vec3, vec3 } from "../../base/vector.ts";
import type { Character } from "../character.ts";
import { WALK } from "./modes.ts";

/** What a feature's `findHandhold` fills in. */
export interface Handhold {
  /**
   * "ledge" is an edge that it hangs from, "top" one that it climbs on to or down from, and "hurdle" one that it vaults.
   * "wall" is one that it runs along or has just kicked off. It swings from a "rope", and slides along a "cable".
   */
  kind: "ledge" | "top" | "hurdle" | "wall" | "rope" | "cable";
  /** Any point of an edge or a cable, or the far end of a rope. A wall needs none. */
  readonly point: Vec3;
  /** Of length 1: out of the wall, or of the face under an edge, or along a cable. A rope needs none. */
  readonly direction: Vec3;
  /** The id of the mesh in whose frame those are, or 0, as it is at first, for the world's. */
  mesh: number;
}

export function createHandhold(): Handhold {
  return { kind: "ledge", point: vec3(), direction: vec3(), mesh: 0 };
}

/** Asks the feature whose mode it is in. On foot it asks them all, since a kick off a wall needs no mode. */
export function readHandhold(out: Handhold, character: Character): boolean {
  const { features, state } = character;
  const isWalking = state.mode === WALK;
  for (let i = 0; i < features.length; i++) {
    const feature = features[i];
    if (!feature.findHandhold || !(isWalking || feature.traits.has(state.mode))) continue;
    out.mesh = 0;
    if (feature.findHandhold(out, state.features[feature.name], character)) return true;
  }
  return false;
}
