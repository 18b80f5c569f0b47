import { createPose } from "../base/pose.ts";
import { copyVec3, type Vec3, vec3 } from "../base/vector.ts";
import type { Character } from "../character/character.ts";
import { checkIsCharacter } from "../character/check-character.ts";
import { blendView, type DrawPose } from "../character/draw.ts";
import { findSurface } from "../character/phases/ground.ts";
import type { Stage } from "../character/stage.ts";
import { findCharacter } from "../character/stage.ts";
import type { Mesh } from "../collision/mesh.ts";
import type { Surface } from "../collision/surface.ts";
import { checkWorld, type World } from "./world.ts";

/** Where to draw a character: between its last two ticks, and smooth on stairs. Pass `out` to allocate nothing. */
export function getDrawPose<Out extends DrawPose = Required<DrawPose>>(
  world: World,
  character: Character,
  // With `position` first it would share a hidden class with options, and each write of the yaw would allocate.
  out: Out = { yaw: 0, ...createPose() } as Out,
): Out {
  checkWorld("getDrawPose", world);
  checkIsCharacter("getDrawPose", character);
  blendView(world, out, character, world.clock);
  return out;
}

/** Something that stopped or deflected a character. */
export interface CharacterHit {
  /** Null for a character. */
  readonly mesh: Mesh | null;
  /** Which of the mesh's triangles, counted from 0 as they were given. It is -1 for a character. */
  readonly triangle: number;
  /** Null for a mesh. */
  readonly character: Character | null;
  /** Where they touched, in metres. */
  readonly point: Vec3;
  /** Of unit length, towards the character. It is horizontal for one that is walking. */
  readonly normal: Vec3;
}

/** The walls, ceilings and characters that a character ran into in its last tick, at most three. */
export function listHits(world: Stage, character: Character): CharacterHit[] {
  checkWorld("listHits", world);
  checkIsCharacter("listHits", character);
  const { items, count } = character.hits;
  return items.slice(0, count).map(({ mesh, triangle, character: other, point, normal }) => ({
    mesh: world.scene.byId.get(mesh) ?? null,
    triangle: mesh > 0 ? triangle : -1,
    character: findCharacter(world, other),
    point: copyVec3(vec3(), point),
    normal: copyVec3(vec3(), normal),
  }));
}

/** The surface that a character stands or slides on, or null in the air and on another character. */
export function getSurface(world: Stage, character: Character): Surface | null {
  checkWorld("getSurface", world);
  checkIsCharacter("getSurface", character);
  return findSurface(world, character);
}
