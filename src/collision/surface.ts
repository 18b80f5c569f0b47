import { isZeroVec3, type Vec3, vec3 } from "../base/vector.ts";

/** What a surface does to those who walk on it. */
export interface Surface {
  /** A tag of the game's choosing, such as "wood", for footsteps. */
  readonly material: string;
  /** Scales acceleration and braking: 1 is ordinary, 0.05 is ice. */
  readonly friction: number;
  /** Metres per second at which it carries what stands on it, in the mesh's own frame. */
  readonly conveyor: Readonly<Vec3>;
  /** Metres per second at which it throws a character upward. 0 is no bounce. */
  readonly bounce: number;
}

/** A named run of a mesh's triangles, which lasts until the next part begins. */
export interface MeshPart {
  /** Such as the name of the node that it came from. */
  readonly name: string;
  /** Counts from 0, in the order that the mesh's triangles were given. */
  readonly firstTriangle: number;
  /** Replaces these values of the mesh's surface for this part. */
  readonly surface?: Partial<Surface>;
}

export const PLAIN_SURFACE: Surface = { material: "", friction: 1, conveyor: vec3(), bounce: 0 };

/** Whether a surface is, to the step, like any other. */
export function isPlain({ friction, bounce, conveyor }: Surface): boolean {
  return friction === 1 && bounce === 0 && isZeroVec3(conveyor);
}
