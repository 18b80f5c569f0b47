// Shows a replay's world on the page. A copy of the hero stands in for the followed character, so that the camera, the rooms
// and the readouts all work as they do in play.
import {
  addLevel,
  type Character,
  createWorld,
  type Feature,
  getCells,
  getDrawPose,
  getMeshPose,
  type Mesh,
  restoreWorld,
  saveWorld,
  spawnCharacter,
  type World,
} from "surefoot";
import { type Capture, copyTriangles } from "surefoot/replay";
import { CapsuleGeometry, DoubleSide, Group, MeshLambertMaterial, Mesh as Model, type Object3D, Vector3 } from "three";
import type { PlaygroundLevel } from "../level/builder.ts";
import type { Scene } from "../session.ts";
import { disposeObject } from "../view/dispose.ts";
import { drawTriangles } from "../view/triangles.ts";

const OTHERS_COLOR = 0x6aa9e8;
const MESH_COLOR = 0xe8c252;
const ORIGIN = { x: 0, y: 0, z: 0 };

export interface Cast {
  readonly root: Group;
  readonly figures: Map<Character, Model>;
  readonly models: Map<Mesh, Object3D>;
  /** The id of the mesh that the page draws as its level. */
  readonly mainMesh: number;
  /** The page draws the streamed meshes that this holds. */
  readonly live: World;
}

function findMainMesh(world: World): Mesh | undefined {
  // Thousands of meshes may share a shape.
  const meshes = new Map(Array.from(world.meshes.values(), (mesh) => [mesh.shape, mesh]));
  const sizes = Array.from(meshes.values(), (mesh) => [mesh, copyTriangles(mesh).indices.length] as const);
  return sizes.sort(([, a], [, b]) => b - a)[0]?.[0];
}

function copyInPlace(world: World, mesh: Mesh): { positions: Float64Array; indices: Uint32Array } {
  const { positions: own, indices } = copyTriangles(mesh);
  const { position, rotation } = getMeshPose(world, mesh);
  const positions = new Float64Array(own.length);
  const corner = new Vector3();
  for (let at = 0; at < own.length; at += 3)
    corner.fromArray(own, at).applyQuaternion(rotation).add(position).toArray(positions, at);
  return { positions, indices };
}

/** The largest mesh of a replay's world, as a level for the page. */
export function toLevel(world: World): PlaygroundLevel {
  const main = findMainMesh(world);
  const position = { ...(world.characters[0]?.state.position ?? ORIGIN) };
  return {
    name: "From a capture",
    ...(main ? copyInPlace(world, main) : { positions: [], indices: [] }),
    parts: [{ name: "", firstTriangle: 0 }],
    spawns: [{ name: "Start", position, yaw: 0 }],
  };
}

/** A world that holds only a level and the stand-in. It is posed by `mirror`, and never stepped. */
export function createScene(
  level: PlaygroundLevel,
  model: Object3D | null,
  { settings, features }: Character,
  { tickRate }: Capture,
): Scene {
  const world = createWorld({ tickRate });
  const levelHandle = addLevel(world, level);
  const hero = spawnCharacter(world, { ...settings, features, position: level.spawns[0].position }) as Character;
  return { world, hero, level, levelHandle, model };
}

export function createCast(world: World, live: World): Cast {
  return { root: new Group(), figures: new Map(), models: new Map(), mainMesh: findMainMesh(world)?.id ?? 0, live };
}

function createFigure({ settings: { radius, height } }: Character): Model {
  const geometry = new CapsuleGeometry(radius, height - 2 * radius).translate(0, height / 2, 0);
  return new Model(geometry, new MeshLambertMaterial({ color: OTHERS_COLOR }));
}

function createModel(mesh: Mesh): Object3D {
  // Pushed back, so that where the page draws the same mesh its own picture wins.
  const offset = { polygonOffset: true, polygonOffsetFactor: 2, polygonOffsetUnits: 2 };
  return drawTriangles(
    copyTriangles(mesh),
    new MeshLambertMaterial({ color: MESH_COLOR, flatShading: true, side: DoubleSide, ...offset }),
  );
}

/** Drops the views of what has gone, and makes those of what has come. */
function match<Key, View>(
  views: Map<Key, View>,
  keys: Key[],
  create: (key: Key) => View,
  drop: (view: View) => void,
): void {
  const wanted = new Set(keys);
  for (const [key, view] of views) {
    if (wanted.has(key)) continue;
    drop(view);
    views.delete(key);
  }
  for (const key of keys) if (!views.has(key)) views.set(key, create(key));
}

export function updateCast({ root, figures, models, mainMesh, live }: Cast, world: World, followed?: Character): void {
  const others = world.characters.filter((character) => character !== followed);
  match(figures, others, createFigure, disposeObject);
  match(
    models,
    [...world.meshes.values()].filter(({ id, streamed }) => id !== mainMesh && !(streamed && live.meshes.has(id))),
    createModel,
    disposeObject,
  );
  for (const [character, figure] of figures) {
    const { state, settings } = character;
    figure.position.copy(state.position);
    figure.quaternion.copy(getDrawPose(world, character).rotation);
    figure.scale.y = state.height / settings.height;
    if (!figure.parent) root.add(figure);
  }
  for (const [mesh, model] of models) {
    const { position, rotation } = getMeshPose(world, mesh);
    model.position.copy(position);
    model.quaternion.set(rotation.x, rotation.y, rotation.z, rotation.w);
    if (!model.parent) root.add(model);
  }
}

function copyRecord(to: object, from: object): void {
  for (const [key, value] of Object.entries(from)) {
    if (typeof value === "object" && value && !Array.isArray(value)) copyRecord(Reflect.get(to, key), value);
    else Reflect.set(to, key, Array.isArray(value) ? [...value] : value);
  }
}

/** The id of the mesh that is the same as one of a replay's, whose ids depend on what its game had added before. */
function findOwnMesh({ meshes }: World, replayed: World, id: number): number {
  const mesh = replayed.meshes.get(id);
  const isNamesake = ({ name }: Mesh): boolean => name === mesh?.name;
  const place = [...replayed.meshes.values()].filter(isNamesake).indexOf(mesh as Mesh);
  return [...meshes.values()].filter(isNamesake)[place]?.id ?? 0;
}

/** Copies as much of a character's state as the stand-in and its level can hold. */
function imitate(
  { world, hero }: Scene,
  replayed: World,
  { state: { features, ...state }, features: own }: Character,
): void {
  const worn: readonly Feature[] = hero.features;
  const shared = worn.filter((feature) => own.includes(feature));
  const mode = shared.some(({ modes }) => modes?.includes(state.mode)) ? state.mode : "walk";
  const cell = state.cell !== null && getCells(world).has(state.cell) ? state.cell : null;
  copyRecord(hero.state, { ...state, mode, cell, groundMesh: findOwnMesh(world, replayed, state.groundMesh) });
  for (const { name } of shared) copyRecord(hero.state.features[name], features[name]);
}

/** Puts a review's scene at a replay's tick, with the stand-in as the followed character is. */
export function mirror(scene: Scene, replayed: World, followed?: Character): void {
  const { world } = scene;
  if (followed) imitate(scene, replayed, followed);
  // A restore poses platforms for the tick, and stops the hero being drawn on the way from its last place.
  world.tick = replayed.tick;
  restoreWorld(world, saveWorld(world));
}
