// The rounded shapes that the mannequin is made of.
import { addVec3, scaleVec3, type Vec3, vec3 } from "../../base/vector.ts";
import { unit } from "../humanoid/rotations.ts";

interface Vertex {
  readonly point: Vec3;
  readonly normal: Vec3;
}

/** Rows of vertices, each a closed loop that ends where it began. Seen from outside, rows run right and follow upward. */
export type Shape = Vertex[][];

const CAP_STEPS = 3;

function divide<Item>(steps: number, make: (share: number) => Item): Item[] {
  return Array.from({ length: steps + 1 }, (_, step) => make(step / steps));
}

/** A circle on a sphere whose centre is at height `y`. `start` is the angle of its first vertex, from +z. */
function circle(radius: number, y: number, latitude: number, sides: number, start = 0): Vertex[] {
  return divide(sides, (share) => {
    // So that rounding leaves no pinhole at a pole, and no slit where the loop closes.
    const [angle, rise] = [start + 2 * Math.PI * (share % 1), Math.sin(latitude)];
    const reach = Math.sqrt(1 - rise * rise);
    const normal = vec3(reach * Math.sin(angle), rise, reach * Math.cos(angle));
    return { point: addVec3(vec3(), scaleVec3(vec3(), normal, radius), vec3(0, y, 0)), normal };
  });
}

function mapVertices(shape: Shape, change: (vertex: Vertex) => Vertex): Shape {
  return shape.map((row) => row.map(change));
}

export function stretch(shape: Shape, x: number, y: number, z: number): Shape {
  return mapVertices(shape, ({ point, normal }) => ({
    point: vec3(point.x * x, point.y * y, point.z * z),
    normal: unit(vec3(normal.x / x, normal.y / y, normal.z / z)),
  }));
}

/** A capsule that hangs from the origin, with a radius at each end. */
export function limb(top: number, bottom: number, length: number, sides = 10): Shape {
  const cap = (radius: number, y: number, from: number): Shape =>
    divide(CAP_STEPS, (share) => circle(radius, y, ((from + share) * Math.PI) / 2, sides));
  return [...cap(bottom, -length, -1), ...cap(top, 0, 0)];
}

export function egg(x: number, y: number, z: number, sides = 10): Shape {
  const ball = divide(Math.ceil(sides * 0.65), (share) => circle(1, 0, (share - 0.5) * Math.PI, sides, -Math.PI / 2));
  return stretch(ball, x, y, z);
}

/** A capsule that lies back from the origin, pressed to a share of its height. */
export function shoe(radius: number, length: number, height: number): Shape {
  const lay = ({ x, y, z }: Vec3): Vec3 => vec3(x, -z, y);
  const lying = mapVertices(limb(radius, radius, length, 8), (it) => ({
    point: lay(it.point),
    normal: lay(it.normal),
  }));
  return stretch(lying, 1.15, height, 1);
}

/** An oval laid on the front of a sphere, `middle` to the left of its centre. */
export function patch(radius: number, halfWidth: number, halfHeight: number, middle: number, rings: number): Shape {
  return divide(rings, (inward) =>
    divide(8 + 4 * rings, (share) => {
      const x = middle + (1 - inward) * halfWidth * Math.cos(2 * Math.PI * share);
      const y = (1 - inward) * halfHeight * Math.sin(2 * Math.PI * share);
      const point = vec3(x, y, Math.sqrt(radius * radius - x * x - y * y));
      return { point, normal: scaleVec3(vec3(), point, 1 / radius) };
    }),
  );
}

/** Anticlockwise from outside, into the shape's vertices row by row. Its last row, and often its first, is one point. */
export function listTriangles(shape: Shape): number[] {
  const width = shape[0].length;
  return shape.slice(1).flatMap((_, row) =>
    shape[0].slice(1).flatMap((_, column) => {
      const [below, above] = [row * width + column, (row + 1) * width + column];
      const lower = [below, below + 1, above];
      return row === shape.length - 2 ? lower : [...lower, below + 1, above + 1, above];
    }),
  );
}
