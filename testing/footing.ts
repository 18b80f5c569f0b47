// Grounds for a drawn character, and where its skinned soles are on them. Each ground rises along +z.
import { type CharacterView, extractTriangles } from "surefoot/three";
import { BoxGeometry, Group, Mesh, type SkinnedMesh, Vector3 } from "three";

export interface Ground {
  mesh: ReturnType<typeof extractTriangles>;
  heightAt(z: number): number;
}

const [WIDTH, STEPS] = [40, 60];

/** The tread at the origin is at y = 0. */
export function createFlight(rise = 0.18, run = 0.3): Ground {
  const steps = Array.from({ length: 2 * STEPS }, (_, i) => {
    const step = i - STEPS;
    return new Mesh(new BoxGeometry(WIDTH, 1, run).translate(0, step * rise - 0.5, step * run));
  });
  return { mesh: extractTriangles(new Group().add(...steps)), heightAt: (z) => Math.round(z / run) * rise };
}

export function createRamp(degrees: number): Ground {
  const radians = (degrees * Math.PI) / 180;
  const slab = new BoxGeometry(WIDTH, 1, WIDTH).translate(0, -0.5, 0).rotateX(-radians);
  return { mesh: extractTriangles(new Mesh(slab)), heightAt: (z) => z * Math.tan(radians) };
}

function createReader({ object }: CharacterView): (vertex: number) => Vector3 {
  const mesh = object.getObjectByProperty("isSkinnedMesh", true) as SkinnedMesh;
  object.updateMatrixWorld(true);
  return (vertex) => mesh.getVertexPosition(vertex, new Vector3()).applyMatrix4(mesh.matrixWorld);
}

/** Finds the soles of a view that stands at the origin. Returns what reads them, left and right, in any view of its model. */
export function watchSoles(standing: CharacterView): (view: CharacterView) => Vector3[][] {
  const { geometry } = standing.object.getObjectByProperty("isSkinnedMesh", true) as SkinnedMesh;
  const all = [...Array(geometry.attributes.position.count).keys()].map(createReader(standing));
  const bottom = Math.min(...all.map(({ y }) => y));
  const soles = [1, -1].map((side) => [...all.keys()].filter((i) => all[i].y < bottom + 0.02 && all[i].x * side > 0));
  return (view) => {
    const read = createReader(view);
    return soles.map((sole) => sole.map(read));
  };
}
