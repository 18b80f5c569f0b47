// How a body that is not upright stands, as observers are told. Its facing goes as a direction, because near an up of -y
// a yaw means another thing for each rounding of that up.
import { isZeroVec3, lengthOf, type Vec3 } from "../../base/vector.ts";
import { MALFORMED, type Reader, readInt, type Writer, writeInt } from "./bytes.ts";

/** Its up is +y, and its yaw says the rest. */
export const UPRIGHT = 0;
/** Its up is in the world's frame, as on a ship that rocks under it. */
export const TILTED = 1;
/** Its up is in its platform's frame, as in a seat that tilts it or on a planet that spins. */
export const TILTED_WITH_PLATFORM = 2;

export interface PackedTilt {
  tilt: number;
  /** In `UP_STEPS`, or zero if it is upright. */
  readonly up: Vec3;
  /** In `FACING_STEPS` and in its platform's frame, or zero if it is upright. */
  readonly facing: Vec3;
}

/** In 1. A head is then placed to a quarter of a millimetre, and a facing to a tenth of a degree. */
export const UP_STEPS = 4096;
export const FACING_STEPS = 512;

export function packDirection(out: Vec3, { x, y, z }: Readonly<Vec3>, steps: number): void {
  out.x = Math.round(x * steps) + 0;
  out.y = Math.round(y * steps) + 0;
  out.z = Math.round(z * steps) + 0;
}

export function writeDirection(writer: Writer, direction: Readonly<Vec3>, base: Readonly<Vec3>): void {
  writeInt(writer, direction.x - base.x);
  writeInt(writer, direction.y - base.y);
  writeInt(writer, direction.z - base.z);
}

/** `direction` holds the base that it was written against. */
export function readDirection(direction: Vec3, reader: Reader): void {
  direction.x += readInt(reader);
  direction.y += readInt(reader);
  direction.z += readInt(reader);
}

export function checkTilt({ tilt, up, facing }: PackedTilt): void {
  const isSound =
    tilt === UPRIGHT
      ? isZeroVec3(up) && isZeroVec3(facing)
      : Math.abs(lengthOf(up) - UP_STEPS) < 1 && Math.abs(lengthOf(facing) - FACING_STEPS) < 1;
  if (!isSound) throw MALFORMED;
}
