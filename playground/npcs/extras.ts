// Wanderers are drawn as capsules, all in one call, because there may be hundreds.
import { type Character, getDrawPose, type World } from "surefoot";
import { CapsuleGeometry, InstancedMesh, Matrix4, MeshLambertMaterial } from "three";
import { MAX_EXTRAS } from "./town.ts";

const matrix = new Matrix4();

export function createExtras(): InstancedMesh {
  const capsule = new CapsuleGeometry(0.3, 1.2, 3, 8).translate(0, 0.9, 0);
  const extras = new InstancedMesh(capsule, new MeshLambertMaterial({ color: "#c9a27e" }), MAX_EXTRAS);
  return Object.assign(extras, { frustumCulled: false, count: 0 });
}

export function moveExtras(extras: InstancedMesh, world: World, characters: readonly Character[]): void {
  for (const [i, character] of characters.entries()) {
    const { x, y, z } = getDrawPose(world, character).position;
    extras.setMatrixAt(i, matrix.makeTranslation(x, y, z));
  }
  extras.count = characters.length;
  extras.instanceMatrix.needsUpdate = true;
}
