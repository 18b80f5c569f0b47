import { createCharacterModel } from "surefoot/three";
import { type Bone, BufferGeometry, type Object3D, Skeleton, SkinnedMesh } from "three";
import { clone, retargetClip } from "three/addons/utils/SkeletonUtils.js";
import { loadGltf } from "../../testing/characters.ts";
import { buildHumanoid } from "../../testing/humanoids.ts";
import { has, sharedPath } from "../../testing/needs.ts";
import { measureFresh } from "../fresh.ts";
import { measureCpu, median } from "../meters.ts";
import type { Options, Report, Suite } from "../suite.ts";

const MAX_TIME_OF_THREE = 0.5;
const REPEATS = 5;
const GENERATED = "generated";
const FILES = ["mesh2motion-female.glb", "godette.vrm", "cesium-man.glb"];

/** `retargetClip` wants a mesh that holds the bones. */
function toSkinnedMesh(scene: Object3D): SkinnedMesh {
  const mesh = new SkinnedMesh(new BufferGeometry()).add(clone(scene));
  mesh.updateMatrixWorld(true);
  mesh.bind(new Skeleton(mesh.getObjectsByProperty("isBone", true) as Bone[]));
  return mesh;
}

/** Milliseconds for one first load, since a page seldom has a second. */
export async function measureFit({ rig, driver }: { rig: string; driver: "surefoot" | "three" }): Promise<number> {
  const avatar = rig === GENERATED ? buildHumanoid() : await loadGltf(sharedPath("assets/characters", rig));
  const source = { ...avatar, animations: [] };
  if (driver === "surefoot") return measureCpu(() => createCharacterModel(source)) / 1000;

  // three.js is given the same clips on another skeleton, and the bone map that it cannot find for itself.
  const [owner, borrower] = [buildHumanoid({ naming: "unreal" }), source].map((it) => createCharacterModel(it));
  const pairs = Object.entries(borrower.bones).map(([bone, name]) => [name, owner.bones[bone as "hips"]]);
  const options = { names: Object.fromEntries(pairs), hip: owner.bones.hips as string };
  const [from, to] = [owner, borrower].map(({ scene }) => toSkinnedMesh(scene));
  return measureCpu(() => owner.animations.map((clip) => retargetClip(to, from, clip, { ...options }))) / 1000;
}

async function run({ quick }: Options): Promise<Report> {
  const rows = [];
  for (const rig of [GENERATED, ...(has("shared") ? FILES : [])]) {
    const times: number[] = [];
    for (const driver of ["surefoot", "three"] as const) {
      times.push(
        median(await measureFresh(import.meta.url, measureFit, Array(quick ? 1 : REPEATS).fill({ rig, driver }))),
      );
    }
    rows.push({ rig, "createCharacterModel ms": times[0], "retargetClip ms": times[1], ratio: times[0] / times[1] });
  }
  const value = Math.max(...rows.map(({ ratio }) => ratio));
  return {
    rows,
    targets: [{ name: "Fitting the built-in clips", value, atMost: MAX_TIME_OF_THREE, unit: "× retargetClip" }],
  };
}

export const suite: Suite = {
  name: "retarget",
  about:
    "CPU time to make a model of an avatar with every built-in clip, beside three.js retargeting those clips to it.",
  run,
};
