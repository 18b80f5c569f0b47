// Round worlds, and the turn that tilts a flat one, for tests of any way up.

import { addGravityField, addMesh, type Character, createWorld, type Quat, type Vec3, type World } from "surefoot";
import { findFacing, rotateVec3, vec3 } from "surefoot/kit";
import { type Point, quad, type Shape, toMesh, transform } from "./shapes.ts";

export const ORIGIN: Vec3 = { x: 0, y: 0, z: 0 };

/** Takes +y to no axis, and to below the horizon. */
export const TILT: Quat = { x: 0.8, y: 0.2, z: -0.4, w: 0.4 };

export function tilt(vector: Vec3, sense: 1 | -1 = 1): Vec3 {
  return rotateVec3(vec3(), vector, TILT, sense);
}

export const TILTED_UP = tilt({ x: 0, y: 1, z: 0 });

export function tiltShape(shape: Shape): Shape {
  return transform(shape, ([x, y, z]) => Object.values(tilt({ x, y, z })) as unknown as Point);
}

/** A ball round the origin, of faces about `cell` metres wide. `bump` gives the metres to add in a direction. */
export function planet(radius: number, cell = 1, bump: (direction: Point) => number = () => 0): Shape {
  const side = quad(
    [-radius, radius, -radius],
    [-radius, radius, radius],
    [radius, radius, radius],
    [radius, radius, -radius],
    cell,
  );
  const faces = [1, -1].flatMap((sign) =>
    [0, 1, 2].flatMap((turn) =>
      transform(side, (p) => [sign * p[turn], sign * p[(turn + 1) % 3], sign * p[(turn + 2) % 3]]),
    ),
  );
  return transform(faces, ([x, y, z]) => {
    const length = Math.hypot(x, y, z);
    const scale = (radius + bump([x / length, y / length, z / length])) / length;
    return [x * scale, y * scale, z * scale];
  });
}

/** A band round the z axis with a wall at each edge. `bump` gives the metres that its floor rises at an angle and a z. */
export function ring(radius: number, width: number, bump: (radians: number, z: number) => number = () => 0): Shape {
  const [lap, half, wall] = [2 * Math.PI * radius, width / 2, 4];
  const band = quad([0, 0, -half], [0, 0, half], [lap, 0, half], [lap, 0, -half], 1);
  const walls = [-half, half].flatMap((z) => quad([0, -2, z], [0, wall, z], [lap, wall, z], [lap, -2, z], 1));
  const bumpy = transform(band, ([x, , z]) => [x, bump(x / radius, z), z]);
  return transform([...bumpy, ...walls], ([x, y, z]) => [
    (radius - y) * Math.sin(x / radius),
    (y - radius) * Math.cos(x / radius),
    z,
  ]);
}

/** A planet of 8 m round the origin, whose field reaches 20 m. */
export function createPlanetWorld(options: Parameters<typeof createWorld>[0] = {}, shape = planet(8)): World {
  const world = createWorld(options);
  addMesh(world, toMesh(shape));
  addGravityField(world, { position: ORIGIN, radius: 20 });
  return world;
}

/** Call before each tick. */
export function walkAhead(character: Character): void {
  findFacing(character.input.move, character);
}
