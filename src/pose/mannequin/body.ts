// The mannequin's mesh: rounded pieces, each fixed to one bone, merged so that it takes one draw call.
import { egg, limb, listTriangles, patch, type Shape, shoe, stretch } from "./shapes.ts";
import { type MannequinBone, SIDES, type Triple } from "./skeleton.ts";

/** Its vertices at rest, in right-handed coordinates. Each has four bones and weights, of which only the first counts. */
export interface MannequinBody {
  readonly positions: Float32Array;
  readonly normals: Float32Array;
  readonly colors: Float32Array;
  readonly joints: Uint16Array;
  readonly weights: Float32Array;
  readonly indices: Uint16Array;
}

/** A bone's name, a shape, its place in that bone's frame, and its colour. */
type Piece<Color> = [bone: string, shape: Shape, offset: Triple, color: Color | number];

const SHELL = 0xf6efe2;
const JOINT = 0x2b3648;
const VISOR = 0x141c2a;
const EYE = 0x9ff3ff;
/** Metres: the radius of the head, and the height of its centre over the neck. */
const HEAD = 0.163;
const HEAD_HEIGHT = 0.177;

function listPieces<Color>(suit: Color): Piece<Color>[] {
  const trunk: Piece<Color>[] = [
    ["hips", egg(0.17, 0.125, 0.125, 12), [0, -0.01, 0], JOINT],
    ["spine", stretch(limb(0.125, 0.12, 0.07, 12), 1.08, 1, 0.85), [0, 0.09, 0], JOINT],
    ["chest", stretch(limb(0.15, 0.125, 0.11, 14), 1.35, 0.95, 0.92), [0, 0.13, 0], suit],
    ["chest", egg(0.042, 0.042, 0.016), [0, 0.13, 0.132], SHELL],
    ["chest", stretch(limb(0.09, 0.09, 0.12), 1.45, 1, 0.75), [0, 0.16, -0.145], SHELL],
    ["head", limb(0.052, 0.06, 0.06, 8), [0, 0.04, 0], JOINT],
    ["head", egg(HEAD, HEAD, HEAD, 18), [0, HEAD_HEIGHT, 0], SHELL],
    ["head", patch(HEAD + 0.003, 0.125, 0.078, 0, 3), [0, HEAD_HEIGHT, 0], VISOR],
  ];
  const limbs = SIDES.flatMap(([side, sign]): Piece<Color>[] => [
    ["head", patch(HEAD + 0.006, 0.017, 0.029, sign * 0.048, 1), [0, HEAD_HEIGHT, 0], EYE],
    ["head", egg(0.03, 0.06, 0.06), [sign * 0.158, 0.175, 0], suit],
    [`${side}Arm`, egg(0.082, 0.085, 0.082), [0, -0.005, 0], suit],
    [`${side}Arm`, limb(0.05, 0.044, 0.24, 8), [0, -0.02, 0], JOINT],
    [`${side}Forearm`, limb(0.058, 0.05, 0.13), [0, -0.06, 0], SHELL],
    [`${side}Hand`, egg(0.046, 0.068, 0.058, 8), [0, -0.04, 0], JOINT],
    [`${side}Thigh`, limb(0.092, 0.068, 0.29), [0, -0.05, 0], suit],
    [`${side}Shin`, egg(0.062, 0.066, 0.064, 8), [0, 0, 0], JOINT],
    [`${side}Shin`, limb(0.07, 0.056, 0.26), [0, -0.09, 0], SHELL],
    [`${side}Foot`, shoe(0.062, 0.1, 0.9), [0, -0.0242, 0.075], JOINT],
    [`${side}Toes`, shoe(0.06, 0.04, 0.68), [0, 0.0108, 0.035], JOINT],
  ]);
  return [...trunk, ...limbs];
}

/** `toChannels` gives the numbers that an engine keeps on a vertex for the suit's colour, or for one such as 0xff7a45. */
export function createMannequinBody<Color>(
  bones: readonly MannequinBone[],
  suit: Color,
  toChannels: (color: Color | number) => number[],
): MannequinBody {
  const [positions, normals, colors, joints, weights, indices]: number[][] = [[], [], [], [], [], []];
  for (const [name, shape, offset, color] of listPieces(suit)) {
    const bone = bones.findIndex((it) => it.name === name);
    const [x, y, z] = offset.map((part, axis) => part + bones[bone].place[axis]);
    const channels = toChannels(color);
    indices.push(...listTriangles(shape).map((index) => index + positions.length / 3));
    for (const { point, normal } of shape.flat()) {
      positions.push(point.x + x, point.y + y, point.z + z);
      normals.push(normal.x, normal.y, normal.z);
      colors.push(...channels);
      joints.push(bone, 0, 0, 0);
      weights.push(1, 0, 0, 0);
    }
  }
  return {
    positions: new Float32Array(positions),
    normals: new Float32Array(normals),
    colors: new Float32Array(colors),
    joints: new Uint16Array(joints),
    weights: new Float32Array(weights),
    indices: new Uint16Array(indices),
  };
}
