// Draws what NPCs know: the mesh, its links, their paths and what they can see.
import {
  BufferGeometry,
  Float32BufferAttribute,
  Group,
  LineBasicMaterial,
  LineSegments,
  Mesh,
  MeshBasicMaterial,
} from "three";
import { unpackNavigation } from "./surface.ts";

/** Metres by which lines float, to be clear of the floor. */
const LIFT = 0.08;
const COLORS = { mesh: 0x22aaff, outline: 0x0a4f8a, links: 0xff8a1f, plans: 0xe0218a };

function toGeometry(points: Float32Array | number[]): BufferGeometry {
  return new BufferGeometry().setAttribute("position", new Float32BufferAttribute(points, 3)).translate(0, LIFT, 0);
}

function toLines(points: Float32Array | number[], color: number): LineSegments {
  return new LineSegments(toGeometry(points), new LineBasicMaterial({ color }));
}

/** Draws what `packNavigation` gave. */
export function drawNavigation(packed: Float32Array): Group {
  const { triangles, outline, links } = unpackNavigation(packed);
  const glaze = new MeshBasicMaterial({ color: COLORS.mesh, transparent: true, opacity: 0.25, depthWrite: false });
  return new Group().add(
    new Mesh(toGeometry(triangles), glaze),
    toLines(outline, COLORS.outline),
    toLines(links, COLORS.links),
  );
}

export function createPlanLines(): LineSegments {
  return toLines([], COLORS.plans);
}

export function updatePlanLines(lines: LineSegments, points: number[]): void {
  lines.geometry.dispose();
  lines.geometry = toGeometry(points);
}
