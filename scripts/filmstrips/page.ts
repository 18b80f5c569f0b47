// Draws one shot as a sheet, with a row for each body and a column for each moment.
import { addMesh, advanceWorld, createWorld, spawnCharacter } from "surefoot";
import { climb, getHandhold, mantle } from "surefoot/features";
import {
  type CharacterModel,
  createCharacterModel,
  createCharacterView,
  createMannequin,
  extractTriangles,
  getHandPosition,
  updateCharacterView,
} from "surefoot/three";
import {
  BufferGeometry,
  Color,
  DirectionalLight,
  Group,
  HemisphereLight,
  Line,
  LineBasicMaterial,
  Mesh,
  MeshLambertMaterial,
  OrthographicCamera,
  Scene,
  Vector3,
  WebGLRenderer,
} from "three";
import { MeshoptDecoder } from "three/addons/libs/meshopt_decoder.module.js";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";
import type { Shot } from "./shot.ts";
import { SHOTS } from "./shots.ts";

const FRAME = 1 / 60;
const COLUMNS = 10;
/** Pixels of one picture, and the metres that it spans from top to bottom. */
const [WIDTH, HEIGHT, SPAN] = [140, 220, 2.6];

const renderer = new WebGLRenderer({ antialias: true });
renderer.setSize(WIDTH, HEIGHT);
renderer.shadowMap.enabled = true;
const halfWidth = (SPAN * WIDTH) / HEIGHT / 2;
const camera = new OrthographicCamera(-halfWidth, halfWidth, SPAN / 2, -SPAN / 2, 0.1, 20);
const models = new Map<string, CharacterModel<string>>();

async function loadModel(url: string): Promise<CharacterModel<string>> {
  if (url === "mannequin") return createMannequin();
  return createCharacterModel(await new GLTFLoader().setMeshoptDecoder(MeshoptDecoder).loadAsync(url), { height: 1.8 });
}

function createProps(geometries: Shot["solids"], color: string): Group {
  const material = new MeshLambertMaterial({ color });
  const group = new Group();
  for (const geometry of geometries) group.add(Object.assign(new Mesh(geometry, material), { receiveShadow: true }));
  return group;
}

function filmBody(shot: Shot, model: CharacterModel<string>, onPicture: (column: number) => void): void {
  const world = createWorld();
  const solids = createProps(shot.solids, "#aeb6c2");
  addMesh(world, extractTriangles(solids));
  shot.setUp?.(world);
  const { features = [climb, mantle], behind = 0.1, span = SPAN } = shot;
  const hero = spawnCharacter(world, { position: { x: 0, y: 0.1, z: 0 }, features: [...features, model.motion] });
  const view = createCharacterView(world, hero, model);
  const sun = Object.assign(new DirectionalLight("white", 2), { castShadow: true, target: view.object });
  const scene = new Scene().add(solids, createProps(shot.scenery ?? [], "#8a5a33"), view.object, sun);
  scene.add(new HemisphereLight("white", "#667", 1.4)).background = new Color("#f3f5f8");
  const rope = new Line(new BufferGeometry(), new LineBasicMaterial({ color: "black" }));
  scene.add(Object.assign(rope, { frustumCulled: false }));
  Object.assign(camera, { zoom: SPAN / span }).updateProjectionMatrix();
  const away = new Vector3(-1, 0, -behind).setLength(6).setY(1.6);

  for (let frame = 0, column = 0; column < COLUMNS; frame++) {
    shot.drive(hero.input, frame * FRAME);
    advanceWorld(world, FRAME);
    updateCharacterView(view, FRAME);
    if (frame * FRAME < shot.start + column * shot.interval) continue;
    const { x, y, z } = view.object.position;
    sun.position.set(x - 1.5, y + 5, z - 0.5);
    camera.position.copy(view.object.position).add(away);
    camera.lookAt(x, y + 0.8 + (span - SPAN) / 2, z);
    const held = getHandhold(world, hero);
    rope.visible = held?.kind === "rope";
    if (held) rope.geometry.setFromPoints([getHandPosition(view, "right"), new Vector3().copy(held.point)]);
    renderer.render(scene, camera);
    if (column === 0) shot.befall?.(world, hero);
    onPicture(column++);
  }
}

/** Returns the sheet as a data URL. */
export async function film(name: string, bodies: string[]): Promise<string> {
  const sheet = document.createElement("canvas");
  [sheet.width, sheet.height] = [COLUMNS * WIDTH, bodies.length * HEIGHT];
  const context = sheet.getContext("2d") as CanvasRenderingContext2D;
  for (const [row, url] of bodies.entries()) {
    const model = models.get(url) ?? (await loadModel(url));
    models.set(url, model);
    filmBody(SHOTS[name], model, (column) => context.drawImage(renderer.domElement, column * WIDTH, row * HEIGHT));
  }
  return sheet.toDataURL();
}

Object.assign(globalThis, { film });
