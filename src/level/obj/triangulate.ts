import earcut from "earcut";

/** The corners of the n - 2 triangles of a face of n corners, which may be concave, with its winding kept. */
export function triangulate(vertices: Float64Array, face: number[]): number[] {
  if (face.length === 3) return face;
  const outline = project(vertices, face);
  const out: number[] = [];
  if (isConvex(outline)) {
    for (let corner = 2; corner < face.length; corner++) out.push(face[0], face[corner - 1], face[corner]);
    return out;
  }
  const ears = earcut(outline);
  for (let at = 0; at < ears.length; at += 3) {
    const second = turn(outline, ears[at], ears[at + 1], ears[at + 2]) < 0 ? 2 : 1;
    out.push(face[ears[at]], face[ears[at + second]], face[ears[at + 3 - second]]);
  }
  // Earcut drops corners on a straight edge. Empty triangles keep the count the same as other tools give.
  for (let count = ears.length / 3; count < face.length - 2; count++) out.push(face[0], face[0], face[0]);
  return out;
}

/** The face in two dimensions, seen along the main axis of its normal so that it runs anticlockwise. */
function project(vertices: Float64Array, face: number[]): number[] {
  const coordinate = (corner: number, axis: number): number => vertices[face[corner % face.length] * 3 + (axis % 3)];
  const normal = [0, 1, 2].map((axis) => {
    let area = 0;
    for (let corner = 0; corner < face.length; corner++) {
      const width = coordinate(corner, axis + 1) - coordinate(corner + 1, axis + 1);
      area += width * (coordinate(corner, axis + 2) + coordinate(corner + 1, axis + 2));
    }
    return area;
  });
  const sizes = normal.map(Math.abs);
  const axis = sizes.indexOf(Math.max(...sizes));
  const flip = normal[axis] < 0 ? -1 : 1;
  const outline: number[] = [];
  for (let corner = 0; corner < face.length; corner++) {
    outline.push(flip * coordinate(corner, axis + 1), coordinate(corner, axis + 2));
  }
  return outline;
}

/** A corner given twice hides the turn at it, so such a face does not count as convex. */
function isConvex(outline: number[]): boolean {
  const count = outline.length / 2;
  for (let corner = 0; corner < count; corner++) {
    const next = (corner + 1) % count;
    const isRepeated = outline[corner * 2] === outline[next * 2] && outline[corner * 2 + 1] === outline[next * 2 + 1];
    if (isRepeated || turn(outline, corner, next, (corner + 2) % count) < 0) return false;
  }
  return true;
}

/** Positive if a, b, c turn anticlockwise. */
function turn(points: number[], a: number, b: number, c: number): number {
  const x = points[a * 2];
  const y = points[a * 2 + 1];
  return (points[b * 2] - x) * (points[c * 2 + 1] - y) - (points[b * 2 + 1] - y) * (points[c * 2] - x);
}
