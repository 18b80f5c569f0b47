// Loads character files with three.js in Node, and drives one on a floor.
import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { addMesh, advanceWorld, type Character, createWorld, type Feature, spawnCharacter, type World } from "surefoot";
import {
  type CharacterModel,
  type CharacterView,
  createCharacterView,
  extractTriangles,
  updateCharacterView,
} from "surefoot/three";
import {
  AnimationClip,
  AnimationMixer,
  BoxGeometry,
  Mesh,
  type Object3D,
  Texture,
  Vector3,
  type Vector3Tuple,
} from "three";
import { type GLTF, GLTFLoader, type GLTFLoaderPlugin, type GLTFParser } from "three/addons/loaders/GLTFLoader.js";

export const FRAME = 1 / 120;

export interface Puppet {
  world: World;
  hero: Character;
  view: CharacterView;
  /** Runs frames at twice the tick rate, and calls back after each. */
  run(seconds: number, each?: () => void): void;
  /** Where a node is drawn, in world space. */
  locate(name: string): Vector3;
}

/** Node cannot decode images or fetch files, so textures are blank and buffers come from disk. */
export function loadGltf(path: string, plugin?: (parser: GLTFParser) => GLTFLoaderPlugin): Promise<GLTF> {
  const loader = new GLTFLoader().register((parser) => {
    const loadEmbedded = parser.loadBuffer.bind(parser);
    parser.loadBuffer = async (index): Promise<ArrayBuffer> => {
      const { uri } = parser.json.buffers[index];
      return uri ? new Uint8Array(readFileSync(join(dirname(path), uri))).buffer : loadEmbedded(index);
    };
    return { name: "blank textures", loadTexture: async () => new Texture() };
  });
  if (plugin) loader.register(plugin);
  return loader.parseAsync(new Uint8Array(readFileSync(path)).buffer, "");
}

export function addBox(world: World, size: Vector3Tuple, centre: Vector3Tuple): void {
  addMesh(world, extractTriangles(new Mesh(new BoxGeometry(...size).translate(...centre))));
}

export function createPuppet(model: CharacterModel<string>, features: Feature[] = []): Puppet {
  const world = createWorld();
  addBox(world, [200, 1, 200], [0, -0.5, 0]);
  const hero = spawnCharacter(world, { features: [...features, model.motion] }) as Character;
  const view = createCharacterView(world, hero, model);
  return {
    world,
    hero,
    view,
    run(seconds, each): void {
      for (let frame = 0; frame < Math.round(seconds / FRAME); frame++) {
        advanceWorld(world, FRAME);
        updateCharacterView(view, FRAME);
        each?.();
      }
    },
    locate(name): Vector3 {
      const node = view.object.getObjectByName(name);
      if (!node) throw new Error(`There is no node called ${name}.`);
      return node.getWorldPosition(new Vector3());
    },
  };
}

/** Where each of a humanoid's bones is, in metres, at even moments of a clip that three.js's own mixer plays. */
export function traceBones(
  { scene, animations, bones, scale }: CharacterModel<string>,
  clip: string,
  samples = 8,
  each?: (scene: Object3D) => void,
): Record<string, Vector3>[] {
  const mixer = new AnimationMixer(scene);
  const action = mixer.clipAction(AnimationClip.findByName([...animations], clip) as AnimationClip).play();
  const locate = (name: unknown): Vector3 =>
    (scene.getObjectByName(name as string) as Object3D).getWorldPosition(new Vector3()).multiplyScalar(scale);
  const poses = Array.from({ length: samples }, (_, i) => {
    mixer.setTime((action.getClip().duration * i) / samples);
    scene.updateMatrixWorld(true);
    each?.(scene);
    return Object.fromEntries(Object.entries(bones).map(([bone, name]) => [bone, locate(name)]));
  });
  mixer.stopAllAction();
  scene.updateMatrixWorld(true);
  return poses;
}

/** Metres over its lowest within which a joint touches the ground. */
const PLANTED = 0.015;

/**
 * How far the planted foot slides in three seconds, as a share of the whole way and of the part of it with a foot down.
 * In each frame the planted joint is the one nearest to its own lowest, if that touches.
 */
export function measureSlide({ run, locate, view }: Puppet, joints: string[]): { ofAll: number; whilePlanted: number } {
  const frames: { body: Vector3; places: Vector3[] }[] = [];
  run(3, () => frames.push({ body: view.object.position.clone(), places: joints.map(locate) }));
  const floors = joints.map((_, joint) => Math.min(...frames.map(({ places }) => places[joint].y)));
  let slid = 0;
  let travelled = 0;
  for (const [i, { body, places }] of frames.slice(1).entries()) {
    const before = frames[i];
    const heights = places.map(({ y }, joint) => Math.max(y, before.places[joint].y) - floors[joint]);
    const lowest = heights.indexOf(Math.min(...heights));
    if (heights[lowest] > PLANTED) continue;
    slid += places[lowest].clone().sub(before.places[lowest]).setY(0).length();
    travelled += body.distanceTo(before.body);
  }
  return { ofAll: slid / frames[0].body.distanceTo(view.object.position), whilePlanted: slid / travelled };
}
