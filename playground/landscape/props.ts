// Trees and rocks: the few shapes that all of them share, and where they stand.
import { cos, type Quat, type ShapeOptions, sin, type Vec3 } from "surefoot";
import { findForest, findHeight, findSlope, hashCell } from "./terrain.ts";

export interface Prop {
  readonly kind: PropKind;
  readonly position: Vec3;
  readonly rotation: Quat;
  readonly scale: number;
}

export type PropKind = keyof typeof PROP_SHAPES;

/** Metres. Each square of this size has at most one prop. */
const PLOT = 8;
/** Metres round the start that are kept clear, for the view. */
const CLEARING = 22;
const MAX_TREE_SLOPE = 0.7;

/** Points on a squashed ball, each pushed in or out. */
function makeRock(salt: number, height: number): ShapeOptions {
  const count = 18;
  const hull = Array.from({ length: count }, (_, i) => {
    const y = 1 - (2 * i + 1) / count;
    const radius = Math.sqrt(1 - y * y) * (0.75 + 0.5 * hashCell(i, 0, salt));
    return { x: radius * cos(2.4 * i), y: height * y, z: radius * sin(2.4 * i) };
  });
  return { hull };
}

/** Only a tree's trunk is solid. Its middle is on the ground, so it leaves no gap on a slope. */
export const PROP_SHAPES = {
  pine: { cylinder: { radius: 0.22, height: 8 } },
  oak: { cylinder: { radius: 0.3, height: 8 } },
  maple: { cylinder: { radius: 0.25, height: 8 } },
  boulder: makeRock(1, 0.85),
  slab: makeRock(2, 0.45),
} satisfies Record<string, ShapeOptions>;

function findProp(column: number, row: number): Prop | null {
  const [across, down, luck, choice, size, turn] = [0, 1, 2, 3, 4, 5].map((salt) => hashCell(column, row, 90 + salt));
  const x = (column + 0.1 + 0.8 * across) * PLOT;
  const z = (row + 0.1 + 0.8 * down) * PLOT;
  const y = findHeight(x, z);
  if (y < -2 || x * x + z * z < CLEARING * CLEARING) return null;
  const slope = findSlope(x, z, y, 2);
  const forest = findForest(x, z, y);
  const placed = { position: { x, y, z }, rotation: { x: 0, y: sin(Math.PI * turn), z: 0, w: cos(Math.PI * turn) } };
  if (slope < MAX_TREE_SLOPE && luck < 0.8 * forest + (y > 3 && y < 90 ? 0.025 : 0)) {
    const broadleaf = choice > 0.92 ? "maple" : "oak";
    return { ...placed, kind: choice < 0.2 + 0.4 * forest + y / 200 ? "pine" : broadleaf, scale: 0.85 + 0.75 * size };
  }
  if (luck < 0.95 - 0.1 * slope) return null;
  return { ...placed, kind: choice < 0.5 ? "boulder" : "slab", scale: 0.6 + 3 * size * size * size };
}

/** Those in a square, given by its least corner. */
export function scatterProps(x: number, z: number, size: number): Prop[] {
  const plots = size / PLOT;
  const plot = (i: number): Prop | null => findProp(x / PLOT + (i % plots), z / PLOT + Math.floor(i / plots));
  return Array.from({ length: plots * plots }, (_, i) => plot(i) ?? []).flat();
}
