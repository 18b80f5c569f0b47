import type { Vec3 } from "surefoot";
import {
  DirectionalLight,
  Fog,
  HemisphereLight,
  NeutralToneMapping,
  type Object3D,
  PerspectiveCamera,
  Scene,
  Vector3,
  WebGLRenderer,
} from "three";
import { region } from "../ui/dom.ts";
import { createSky, HORIZON_COLOR } from "./sky.ts";

/** "low" drops shadows, lamps and anti-aliasing and halves the resolution, for machines with no GPU. */
export type Quality = "low" | "high";

export interface Stage {
  readonly quality: Quality;
  readonly renderer: WebGLRenderer;
  readonly scene: Scene;
  readonly camera: PerspectiveCamera;
  readonly sun: DirectionalLight;
  /** Light from overhead, which follows the hero's up so that a ceiling is as bright as a floor. */
  readonly skylight: HemisphereLight;
  readonly sky: Object3D;
}

/** Metres. */
const USUAL_VIEW = { distance: 600, fog: { near: 35, far: 260 } };
const FIELD_OF_VIEW = { landscape: 55, portrait: 75 };
const SUN_OFFSET = new Vector3(-38, 52, 36);
const SHADOW = { reach: 36, pixels: 2048 };

const sunFocus = new Vector3();

export function createStage(quality: Quality): Stage {
  const isHigh = quality === "high";
  const renderer = new WebGLRenderer({ antialias: isHigh });
  renderer.setPixelRatio(isHigh ? Math.min(devicePixelRatio, 2) : 0.5);
  renderer.shadowMap.enabled = isHigh;
  renderer.toneMapping = NeutralToneMapping;
  renderer.toneMappingExposure = 1.2;

  const scene = new Scene();
  const sun = createSun();
  const sky = createSky(0.98);
  const skylight = new HemisphereLight(0xdce9ff, 0xcbbda8, 1.55);
  scene.add(sun, sun.target, sky, skylight, createFill());

  const camera = new PerspectiveCamera();
  const stage = { quality, renderer, scene, camera, sun, skylight, sky };
  region("view").append(renderer.domElement);
  window.addEventListener("resize", () => fitWindow(stage));
  fitWindow(stage);
  setViewDistance(stage);
  return stage;
}

export function setViewDistance({ scene, camera, sky }: Stage, { distance, fog } = USUAL_VIEW): void {
  scene.fog = new Fog(HORIZON_COLOR, fog.near, fog.far);
  sky.scale.setScalar(distance);
  camera.far = distance;
  camera.updateProjectionMatrix();
}

/** Draws a frame, with shadows around `focus`, and lit from its up. */
export function drawStage(
  { renderer, scene, camera, sun, skylight, sky }: Stage,
  focus: { position: Vec3; up: Vec3 },
): void {
  // Moving the shadow map by whole texels keeps the edges of shadows from crawling.
  const texel = (2 * SHADOW.reach) / SHADOW.pixels;
  const { quaternion } = sun.shadow.camera;
  sunFocus.copy(focus.position).applyQuaternion(quaternion.clone().invert());
  sunFocus.divideScalar(texel).round().multiplyScalar(texel).applyQuaternion(quaternion);
  sun.target.position.copy(sunFocus);
  sun.position.addVectors(sunFocus, SUN_OFFSET);
  skylight.position.copy(focus.up);
  sky.position.copy(camera.position);
  renderer.render(scene, camera);
}

function createSun(): DirectionalLight {
  const sun = new DirectionalLight(0xffefd6, 2.1);
  const { reach, pixels } = SHADOW;
  sun.castShadow = true;
  sun.shadow.mapSize.setScalar(pixels);
  Object.assign(sun.shadow, { radius: 2, intensity: 0.9, bias: -0.0012, normalBias: 0.04 });
  Object.assign(sun.shadow.camera, { left: -reach, right: reach, top: reach, bottom: -reach, far: 160 });
  return sun;
}

/** Slanting light for the shade, which tells one wall from the next where the sun does not reach. */
function createFill(): Object3D {
  const slanting = new DirectionalLight(0xffffff, 0.55);
  slanting.position.set(3, 1, 1.5);
  return slanting;
}

function fitWindow({ renderer, camera }: Stage): void {
  renderer.setSize(innerWidth, innerHeight, false);
  camera.aspect = innerWidth / innerHeight;
  camera.fov = camera.aspect < 1 ? FIELD_OF_VIEW.portrait : FIELD_OF_VIEW.landscape;
  camera.updateProjectionMatrix();
}
