// The mannequin's shape: rounded pieces, each fixed to one bone, merged so that it takes one draw call.
import {
  type Bone,
  BufferAttribute,
  type BufferGeometry,
  Color,
  type ColorRepresentation,
  LatheGeometry,
  RingGeometry,
  SphereGeometry,
  Vector2,
  Vector3,
} from "three";
import { mergeGeometries } from "three/addons/utils/BufferGeometryUtils.js";
import { SIDES } from "./skeleton.ts";

/** A bone's name, a shape in that bone's frame, and its colour. */
type Piece = [bone: string, shape: BufferGeometry, color: ColorRepresentation];

const SHELL = 0xf6efe2;
const JOINT = 0x2b3648;
const VISOR = 0x141c2a;
const EYE = 0x9ff3ff;
const CAP_STEPS = 3;
/** Metres: the radius of the head, and the height of its centre over the neck. */
const HEAD = 0.163;
const HEAD_HEIGHT = 0.177;

/** A capsule that hangs from the origin, with a radius at each end. */
function limb(top: number, bottom: number, length: number, sides = 10): BufferGeometry {
  const cap = (radius: number, y: number, from: number): Vector2[] =>
    Array.from({ length: CAP_STEPS + 1 }, (_, step) => {
      const angle = (from + step / CAP_STEPS) * (Math.PI / 2);
      return new Vector2(radius * Math.cos(angle), y + radius * Math.sin(angle));
    });
  return new LatheGeometry([...cap(bottom, -length, -1), ...cap(top, 0, 0)], sides);
}

function egg(x: number, y: number, z: number, sides = 10): BufferGeometry {
  return new SphereGeometry(1, sides, Math.ceil(sides * 0.65)).scale(x, y, z);
}

/** A capsule that lies back from the origin, pressed to a share of its height. */
function shoe(radius: number, length: number, height: number): BufferGeometry {
  return limb(radius, radius, length, 8)
    .rotateX(Math.PI / 2)
    .scale(1.15, height, 1);
}

/** An oval laid on the front of the head, `x` from its middle and `lift` off its surface. */
function facePatch(halfWidth: number, halfHeight: number, x: number, lift: number, rings: number): BufferGeometry {
  const patch = new RingGeometry(0, 1, 8 + 4 * rings, rings).scale(halfWidth, halfHeight, 1).translate(x, 0, 0);
  const { position, normal } = patch.attributes;
  const point = new Vector3();
  for (let i = 0; i < position.count; i++) {
    point.fromBufferAttribute(position, i);
    point.setZ(Math.sqrt((HEAD + lift) ** 2 - point.lengthSq()));
    position.setXYZ(i, ...point.toArray());
    normal.setXYZ(i, ...point.normalize().toArray());
  }
  return patch.translate(0, HEAD_HEIGHT, 0);
}

function listPieces(color: ColorRepresentation): Piece[] {
  const trunk: Piece[] = [
    ["hips", egg(0.17, 0.125, 0.125, 12).translate(0, -0.01, 0), JOINT],
    ["spine", limb(0.125, 0.12, 0.07, 12).scale(1.08, 1, 0.85).translate(0, 0.09, 0), JOINT],
    ["chest", limb(0.15, 0.125, 0.11, 14).scale(1.35, 0.95, 0.92).translate(0, 0.13, 0), color],
    ["chest", egg(0.042, 0.042, 0.016).translate(0, 0.13, 0.132), SHELL],
    ["chest", limb(0.09, 0.09, 0.12).scale(1.45, 1, 0.75).translate(0, 0.16, -0.145), SHELL],
    ["head", limb(0.052, 0.06, 0.06, 8).translate(0, 0.04, 0), JOINT],
    ["head", egg(HEAD, HEAD, HEAD, 18).translate(0, HEAD_HEIGHT, 0), SHELL],
    ["head", facePatch(0.125, 0.078, 0, 0.003, 3), VISOR],
  ];
  const limbs = SIDES.flatMap(([side, sign]): Piece[] => [
    ["head", facePatch(0.017, 0.029, sign * 0.048, 0.006, 1), EYE],
    ["head", egg(0.03, 0.06, 0.06).translate(sign * 0.158, 0.175, 0), color],
    [`${side}Arm`, egg(0.082, 0.085, 0.082).translate(0, -0.005, 0), color],
    [`${side}Arm`, limb(0.05, 0.044, 0.24, 8).translate(0, -0.02, 0), JOINT],
    [`${side}Forearm`, limb(0.058, 0.05, 0.13).translate(0, -0.06, 0), SHELL],
    [`${side}Hand`, egg(0.046, 0.068, 0.058, 8).translate(0, -0.04, 0), JOINT],
    [`${side}Thigh`, limb(0.092, 0.068, 0.29).translate(0, -0.05, 0), color],
    [`${side}Shin`, egg(0.062, 0.066, 0.064, 8), JOINT],
    [`${side}Shin`, limb(0.07, 0.056, 0.26).translate(0, -0.09, 0), SHELL],
    [`${side}Foot`, shoe(0.062, 0.1, 0.9).translate(0, -0.0242, 0.075), JOINT],
    [`${side}Toes`, shoe(0.06, 0.04, 0.68).translate(0, 0.0108, 0.035), JOINT],
  ]);
  return [...trunk, ...limbs];
}

/** `bones` are at rest, with their world matrices up to date. */
export function createBody(bones: Bone[], suit: ColorRepresentation): BufferGeometry {
  const shapes = listPieces(suit).map(([name, shape, color]) => {
    const bone = bones.findIndex((it) => it.name === name);
    const { count } = shape.getAttribute("position");
    const repeat = (values: number[]): number[] => new Array(count).fill(values).flat();
    return shape
      .translate(...bones[bone].getWorldPosition(new Vector3()).toArray())
      .deleteAttribute("uv")
      .setAttribute("color", new BufferAttribute(new Float32Array(repeat(new Color(color).toArray())), 3))
      .setAttribute("skinIndex", new BufferAttribute(new Uint16Array(repeat([bone, 0, 0, 0])), 4))
      .setAttribute("skinWeight", new BufferAttribute(new Float32Array(repeat([1, 0, 0, 0])), 4));
  });
  return mergeGeometries(shapes);
}
