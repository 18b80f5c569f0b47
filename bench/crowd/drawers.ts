// The ways of drawing a crowd. The peers have the lighter job: each of their walkers loops one clip with no blend,
// and is put where the last tick left it.
import { createInstancedMesh2From } from "@three.ez/instanced-mesh";
import { createCharacterViews, updateCharacterViews } from "surefoot/three";
import { type AnimationClip, AnimationMixer, MathUtils, Object3D, type SkinnedMesh, type WebGLRenderer } from "three";
import { clone } from "three/addons/utils/SkeletonUtils.js";
import { type CrowdScene, FRAME } from "./scene.ts";

/** Adds a crowd to the scene, and returns what to call before each frame is rendered. */
type Drawer = (crowd: CrowdScene, renderer: WebGLRenderer) => () => void;

/** As in the peer's skinning example: a walker is posed 70 times a second less its distance in metres, from 5 to 60. */
function findExampleRate(metres: number): number {
  return MathUtils.clamp(70 - metres, 5, 60);
}

function findWalk({ model }: CrowdScene): AnimationClip {
  return model.animations.find(({ name }) => name === model.roles.walk) as AnimationClip;
}

function drawSurefoot({ world, model, scene, camera }: CrowdScene): () => void {
  const views = createCharacterViews(world, () => model, { camera });
  scene.add(views.object);
  return () => updateCharacterViews(views, FRAME);
}

function drawSkinnedMeshes(crowd: CrowdScene): () => void {
  const walkers = crowd.world.characters.map(({ id, state }) => {
    const object = clone(crowd.model.scene);
    const mixer = new AnimationMixer(object);
    mixer.clipAction(findWalk(crowd)).play();
    crowd.scene.add(object);
    return { state, object, mixer: mixer.setTime(id * FRAME) };
  });
  return () => {
    for (const { state, object, mixer } of walkers) {
      object.position.copy(state.position);
      object.rotation.y = state.yaw;
      mixer.update(FRAME);
    }
  };
}

/** One mixer poses each instance as it is found to be in view, as often as `findRate` says for its distance. */
function drawInstancedMesh(
  crowd: CrowdScene,
  renderer: WebGLRenderer,
  findRate: (metres: number) => number,
): () => void {
  const { world, model, scene, camera } = crowd;
  const { characters } = world;
  const body = clone(model.scene);
  const mixer = new AnimationMixer(body);
  mixer.clipAction(findWalk(crowd)).play();
  const skin = body.getObjectByProperty("isSkinnedMesh", true) as SkinnedMesh;
  const mesh = createInstancedMesh2From<{ waited: number }>(skin, {
    capacity: characters.length,
    createEntities: true,
    renderer,
  });
  let time = 0;

  function pose(index: number): void {
    mixer.setTime(time + index * FRAME);
    mesh.setBonesAt(index);
  }

  mesh.addInstances(characters.length, (instance, index) => {
    // Out of step, so that every frame has its share of the far ones.
    instance.waited = (index % 12) * FRAME;
    pose(index);
  });
  mesh.onFrustumEnter = (index) => {
    const instance = mesh.instances[index];
    const period = 1 / findRate(camera.position.distanceTo(instance.position));
    instance.waited += FRAME;
    if (instance.waited >= period) {
      instance.waited %= period;
      pose(index);
    }
    return true;
  };
  scene.add(mesh);
  return () => {
    time += FRAME;
    mesh.updateInstances((instance, index) => {
      const { position, yaw } = characters[index].state;
      instance.position.copy(position);
      instance.quaternion.setFromAxisAngle(Object3D.DEFAULT_UP, yaw);
    });
  };
}

export const DRAWERS = {
  surefoot: drawSurefoot,
  skinnedMeshes: drawSkinnedMeshes,
  instancedMesh: (crowd, renderer) => drawInstancedMesh(crowd, renderer, findExampleRate),
  instancedMeshEveryFrame: (crowd, renderer) => drawInstancedMesh(crowd, renderer, () => 1 / FRAME),
} satisfies Record<string, Drawer>;
