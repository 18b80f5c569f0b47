// Builds test geometry of boxes or heightfields, wherever its triangles make a cuboid or a rectangle.
import { createShape, type MeshOptions } from "surefoot";
import { Matrix4, Quaternion, Vector3 } from "three";
import { type Point, type Shape, toMesh } from "./shapes.ts";

/** Closed cuboids are boxes in both of the last two, which differ in what they make of a lone rectangle. */
export type Build = "triangles" | "boxes" | "heightfields";

/** A rectangle as `quad` cuts it, with `x` and `z` the sides of one cell. It faces along z cross x. */
interface Sheet {
  corner: Vector3;
  x: Vector3;
  z: Vector3;
  columns: number;
  rows: number;
}

/** Metres behind a rectangle that its box reaches. */
const THICKNESS = 0.1;
const ROUNDING = 1e-6;

const toVector = (point: Point): Vector3 => new Vector3(...point);

function readSheet(shape: Shape, first: number): Sheet | null {
  if (first + 1 >= shape.length) return null;
  const corner = toVector(shape[first][0]);
  const z = toVector(shape[first][1]).sub(corner);
  const x = toVector(shape[first + 1][2]).sub(corner);
  const isCell = (cell: number, column: number, row: number): boolean =>
    [0, 1, 3, 0, 3, 2].every((bits, i) => {
      const point = shape[first + 2 * cell + Math.floor(i / 3)]?.[i % 3];
      const expected = corner.clone().addScaledVector(x, column + (bits >> 1));
      return point && expected.addScaledVector(z, row + (bits & 1)).distanceTo(toVector(point)) < ROUNDING;
    });
  if (!isCell(0, 0, 0) || Math.abs(x.dot(z)) > ROUNDING || x.length() * z.length() < ROUNDING) return null;
  let columns = 1;
  let rows = 1;
  while (isCell(columns, columns, 0)) columns++;
  if (columns === 1) while (isCell(rows, 0, rows)) rows++;
  else while (Array.from({ length: columns }).every((_, i) => isCell(rows * columns + i, i, rows))) rows++;
  return { corner, x, z, columns, rows };
}

function findTurn({ x, z }: Sheet): Quaternion {
  const axes = [x, z.clone().cross(x), z].map((axis) => axis.clone().normalize());
  return new Quaternion().setFromRotationMatrix(new Matrix4().makeBasis(axes[0], axes[1], axes[2]));
}

function toBox(sheet: Sheet, depth: number): MeshOptions {
  const box = new Vector3(sheet.x.length() * sheet.columns, depth, sheet.z.length() * sheet.rows);
  const rotation = findTurn(sheet);
  const position = new Vector3(box.x, -box.y, box.z).divideScalar(2).applyQuaternion(rotation).add(sheet.corner);
  return { shape: createShape({ box }), position, rotation };
}

function toHeightfield(sheet: Sheet): MeshOptions {
  const [columns, rows] = [sheet.columns + 1, sheet.rows + 1];
  const shape = createShape({ heightfield: { heights: new Float32Array(columns * rows), columns, rows } });
  const scale = { x: sheet.x.length(), y: 1, z: sheet.z.length() };
  return { shape, position: sheet.corner, rotation: findTurn(sheet), scale };
}

/** How deep the cuboid is that six sheets close, as `box` lists them, or 0 if they close none. */
function measureCuboid(sheets: Sheet[]): number {
  if (sheets.length < 6) return 0;
  const middles = sheets.map(({ corner, x, z, columns, rows }) =>
    corner
      .clone()
      .addScaledVector(x, columns / 2)
      .addScaledVector(z, rows / 2),
  );
  const centre = middles[0].clone().lerp(middles[1], 0.5);
  const isClosed = [2, 4].every(
    (i) =>
      middles[i]
        .clone()
        .lerp(middles[i + 1], 0.5)
        .distanceTo(centre) < ROUNDING,
  );
  const facesOut = sheets[0].z.clone().cross(sheets[0].x).dot(middles[0].clone().sub(centre)) > 0;
  return isClosed && facesOut ? middles[0].distanceTo(middles[1]) : 0;
}

export function rebuild(shape: Shape, build: Build): MeshOptions[] {
  if (build === "triangles") return [toMesh(shape)];
  const sheets: Sheet[] = [];
  const loose: Shape = [];
  for (let at = 0; at < shape.length; ) {
    const sheet = readSheet(shape, at);
    if (sheet) sheets.push(sheet);
    else loose.push(shape[at]);
    at += sheet ? 2 * sheet.columns * sheet.rows : 1;
  }
  const meshes: MeshOptions[] = loose.length > 0 ? [toMesh(loose)] : [];
  for (let at = 0; at < sheets.length; ) {
    const depth = measureCuboid(sheets.slice(at, at + 6));
    meshes.push(depth > 0 || build === "boxes" ? toBox(sheets[at], depth || THICKNESS) : toHeightfield(sheets[at]));
    at += depth > 0 ? 6 : 1;
  }
  return meshes;
}
