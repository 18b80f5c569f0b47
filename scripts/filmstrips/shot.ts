// What a shot is, and its props. Each character starts at the origin and faces +z, and the camera looks from its side.
import type { Character, CharacterInput, Feature, World } from "surefoot";
import { BoxGeometry, type BufferGeometry } from "three";

export interface Shot {
  solids: BufferGeometry[];
  /** Drawn, and not solid. */
  scenery?: BufferGeometry[];
  /** Default: climb and mantle. */
  features?: Feature[];
  setUp?(world: World): void;
  drive(input: CharacterInput, seconds: number): void;
  /** What befalls it as the first picture is taken. */
  befall?(world: World, hero: Character): void;
  /** Seconds to the first frame, and from each to the next. */
  start: number;
  interval: number;
  /** Metres that the camera is behind the character, for each that it is to the side. Default 0.1. */
  behind?: number;
  /** Metres that a picture spans from top to bottom. Default 2.6. */
  span?: number;
}

/** A box from one height and distance ahead to another. */
export function slab(bottom: number, top: number, near: number, far: number, width = 1.2): BufferGeometry {
  return new BoxGeometry(width, top - bottom, far - near).translate(0, (bottom + top) / 2, (near + far) / 2);
}

export const floor = (): BufferGeometry => slab(-1, 0, -5, 30, 3);

export function ramp(degrees: number): BufferGeometry[] {
  return [slab(-3, 0, -10, 30).rotateX((-degrees * Math.PI) / 180)];
}
