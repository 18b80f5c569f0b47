// Draws what NPCs know: the mesh, its links, their paths and what they can see.
import type { Vec3 } from "surefoot";
import { type Crowd, getNavigationOverlay, listCorridorPoints, type Navigation, type Npc } from "surefoot/npc";
import {
  BufferGeometry,
  Float32BufferAttribute,
  Group,
  LineBasicMaterial,
  LineSegments,
  Mesh,
  MeshBasicMaterial,
} from "three";

/** Metres by which lines float, to be clear of the floor. */
const LIFT = 0.08;
const CONE_PIECES = 16;
const COLORS = { mesh: 0x22aaff, outline: 0x0a4f8a, links: 0xff8a1f, plans: 0xe0218a };

function toGeometry(points: Float32Array | number[]): BufferGeometry {
  return new BufferGeometry().setAttribute("position", new Float32BufferAttribute(points, 3)).translate(0, LIFT, 0);
}

function toLines(points: Float32Array | number[], color: number): LineSegments {
  return new LineSegments(toGeometry(points), new LineBasicMaterial({ color }));
}

export function drawNavigation(navigation: Navigation): Group {
  const { triangles, outline, links } = getNavigationOverlay(navigation);
  const glaze = new MeshBasicMaterial({ color: COLORS.mesh, transparent: true, opacity: 0.25, depthWrite: false });
  const arcs = Object.values(links).map((points) => toLines(points, COLORS.links));
  return new Group().add(new Mesh(toGeometry(triangles), glaze), toLines(outline, COLORS.outline), ...arcs);
}

export function createPlanLines(): LineSegments {
  return toLines([], COLORS.plans);
}

function outlineSight({ character, settings }: Npc): Vec3[] {
  if (settings.behaviour === "passive" && !settings.fleeOnSight) return [];
  const { position, yaw } = character.state;
  const arc = Array.from({ length: CONE_PIECES + 1 }, (_, i) => {
    const angle = yaw + ((i / CONE_PIECES - 0.5) * settings.sightDegrees * Math.PI) / 180;
    const { x, y, z } = position;
    return { x: x + Math.sin(angle) * settings.sightRange, y, z: z + Math.cos(angle) * settings.sightRange };
  });
  return [position, ...arc, position];
}

export function updatePlanLines(lines: LineSegments, { npcs }: Crowd, navigation: Navigation): void {
  const strips = npcs.flatMap((npc) => [
    listCorridorPoints(navigation, npc.state.corridor, npc.character.state.position),
    outlineSight(npc),
  ]);
  const ends = strips.flatMap((strip) => strip.slice(1).flatMap((point, i) => [strip[i], point]));
  lines.geometry.dispose();
  lines.geometry = toGeometry(ends.flatMap(({ x, y, z }) => [x, y, z]));
}
