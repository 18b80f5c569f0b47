// Draws the same characters as instances and as ordinary views, and counts the pixels that differ.
import { addMesh, advanceWorld, type Character, createWorld, spawnCharacter, type World } from "surefoot";
import * as surefoot from "surefoot/three";
import * as THREE from "three";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";
import { WebGPURenderer } from "three/webgpu";

export interface Trial {
  /** The bytes of a model, in base 64. Default: the mannequin. */
  file?: string;
  light: "sun" | "spot" | "point";
  /** Frames from the change of clip to the picture. */
  frames: number;
  /** They face ahead, and so strafe. */
  isStrafe?: boolean;
  /** The camera sees their shadows alone. */
  isShadowOnly?: boolean;
  /** It is drawn by `WebGPURenderer`, on WebGL where there is no WebGPU. */
  isWebGpu?: boolean;
}

/** Counts of pixels, and then of draw calls and of what the renderer still holds. */
export interface Outcome {
  /** Those that the ordinary views change. */
  covered: number;
  /** Those in which the instances differ from them, and in which views that do not fade do. */
  different: number;
  differentUnfaded: number;
  calls: number;
  leaked: number;
  picture: string;
}

const SIZE = 192;
const FRAME = 1 / 60;
/** Of 255, in any channel. */
const TOLERANCE = 32;

const webGl = new THREE.WebGLRenderer();
const sheet = Object.assign(document.createElement("canvas"), { width: 4 * SIZE, height: SIZE });
const context = sheet.getContext("2d", { willReadFrequently: true }) as CanvasRenderingContext2D;

const LIGHTS = {
  sun: () => new THREE.DirectionalLight("white", 2.5),
  spot: () => new THREE.SpotLight("white", 12, 0, 1, 0, 0),
  point: () => new THREE.PointLight("white", 5, 0, 0),
};

function createStage({ light: kind, isShadowOnly }: Trial): { scene: THREE.Scene; camera: THREE.Camera; world: World } {
  const floor = new THREE.Mesh(new THREE.BoxGeometry(40, 1, 40).translate(0, -0.5, 0), new THREE.MeshLambertMaterial());
  floor.receiveShadow = true;
  const light = LIGHTS[kind]();
  light.position.set(5, isShadowOnly ? 2 : 5, 3);
  light.castShadow = true;
  const camera = new THREE.PerspectiveCamera(35);
  camera.position.set(...((isShadowOnly ? [-7, 4, -4] : [3, 2, 4.5]) as THREE.Vector3Tuple));
  camera.lookAt(...((isShadowOnly ? [-7, 0, -4.01] : [0, 0.9, 0]) as THREE.Vector3Tuple));
  light.shadow.camera.far = 30;
  const world = createWorld();
  addMesh(world, surefoot.extractTriangles(floor));
  const scene = new THREE.Scene().add(floor, light, new THREE.AmbientLight("white", 0.6));
  scene.background = new THREE.Color("black");
  return { scene, camera, world };
}

async function getRenderer({ isWebGpu }: Trial): Promise<THREE.WebGLRenderer | WebGPURenderer> {
  const renderer = isWebGpu ? await new WebGPURenderer().init() : webGl;
  renderer.setSize(SIZE, SIZE);
  renderer.shadowMap.enabled = true;
  return renderer;
}

async function loadModel(file: string | undefined): Promise<surefoot.CharacterModel<string>> {
  if (!file) return surefoot.createMannequin({ color: "white" });
  const bytes = Uint8Array.from(atob(file), (letter) => letter.charCodeAt(0));
  return surefoot.createCharacterModel(await new GLTFLoader().parseAsync(bytes.buffer, ""), { height: 1.8 });
}

function countDifferent(a: Uint8ClampedArray, b: Uint8ClampedArray): number {
  const differs = (at: number): boolean => Math.abs(a[at] - b[at]) > TOLERANCE;
  return a.filter((_, at) => at % 4 === 0 && (differs(at) || differs(at + 1) || differs(at + 2))).length;
}

async function compare(trial: Trial): Promise<Outcome> {
  const { scene, camera, world } = createStage(trial);
  const [model, renderer] = await Promise.all([loadModel(trial.file), getRenderer(trial)]);
  const spawn = (x: number): Character =>
    spawnCharacter(world, { position: { x, y: 0, z: 0 }, features: [model.motion] });
  const pair = [spawn(-0.6), spawn(0.6)];
  const plain = { feet: false, lean: false };
  const all = [plain, { camera, maxViews: 0 }, { ...plain, fadeTime: 0 }].map((options) =>
    surefoot.createCharacterViews(world, () => model, options),
  );
  const staff = new THREE.Mesh(
    new THREE.BoxGeometry(0.06, 0.06, 1.2),
    new THREE.MeshStandardMaterial({ color: "red" }),
  );
  const hand = model.scene.getObjectByName(model.bones.rightHand ?? "");
  staff.scale.divideScalar(model.scale * (hand?.getWorldScale(new THREE.Vector3()).x ?? 1));
  for (const views of all) {
    if (hand) surefoot.attachToCharacter(views, pair[0], "rightHand", staff);
    surefoot.setCharacterTint(views, pair[1], "#3d8bfd");
  }
  function run(frames: number): void {
    for (let frame = 0; frame < frames; frame++) {
      advanceWorld(world, FRAME);
      for (const views of all) surefoot.updateCharacterViews(views, FRAME);
    }
  }
  async function draw(column: number): Promise<Uint8ClampedArray> {
    // `WebGPURenderer` draws its shadows once in each of the display's frames.
    await new Promise(requestAnimationFrame);
    const object = all[column]?.object;
    if (object) scene.add(object);
    renderer.render(scene, camera);
    object?.removeFromParent();
    context.drawImage(renderer.domElement, column * SIZE, 0);
    return context.getImageData(column * SIZE, 0, SIZE, SIZE).data;
  }
  const countHeld = (): number => renderer.info.memory.geometries + renderer.info.memory.textures;

  run(30);
  pair[0].input.move.z = 1;
  Object.assign(pair[1].input, { move: { x: 0, y: 0, z: 0.3 }, wave: true });
  for (const { input } of trial.isStrafe ? pair : []) {
    Object.assign(input, { move: { x: 0.6 * input.move.z, y: 0, z: 0.5 * input.move.z }, face: { x: 0, y: 0, z: 1 } });
  }
  run(trial.frames);
  const [empty, ordinary, unfaded] = [await draw(3), await draw(0), await draw(2)];
  const held = countHeld();
  const instanced = await draw(1);
  const { calls } = renderer.info.render;
  surefoot.disposeCharacterViews(all[1]);
  return {
    covered: countDifferent(ordinary, empty),
    different: countDifferent(ordinary, instanced),
    differentUnfaded: countDifferent(ordinary, unfaded),
    calls,
    leaked: countHeld() - held,
    picture: sheet.toDataURL(),
  };
}

Object.assign(globalThis, { compare });
