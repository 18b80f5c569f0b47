// Shows a replay's world on the page. The hero stands in for the followed character, so that the camera, the rooms
// and the readouts all work as they do in play.
import {
  type Character,
  type Feature,
  getCells,
  getMeshPose,
  type Mesh,
  restoreWorld,
  saveWorld,
  type World,
} from "surefoot";
import { copyTriangles } from "surefoot/replay";
import {
  BufferAttribute,
  BufferGeometry,
  CapsuleGeometry,
  DoubleSide,
  Group,
  MeshLambertMaterial,
  Mesh as Model,
} from "three";
import type { PlaygroundLevel } from "../level/builder.ts";
import type { Session } from "../session.ts";
import { disposeObject } from "../view/dispose.ts";

const OTHERS_COLOR = 0x6aa9e8;
const MESH_COLOR = 0xe8c252;
const ORIGIN = { x: 0, y: 0, z: 0 };

export interface Cast {
  readonly root: Group;
  readonly figures: Map<Character, Model>;
  readonly models: Map<Mesh, Model>;
  /** The id of the mesh that the page draws as its level. */
  readonly mainMesh: number;
}

function findMainMesh(world: World): Mesh | undefined {
  const sizes = new Map(Array.from(world.meshes.values(), (mesh) => [mesh, copyTriangles(mesh).indices.length]));
  return [...sizes].sort(([, a], [, b]) => b - a)[0]?.[0];
}

/** The largest mesh of a replay's world, as a level for the page. */
export function toLevel(world: World): PlaygroundLevel {
  const main = findMainMesh(world);
  const position = { ...(world.characters[0]?.state.position ?? ORIGIN) };
  return {
    name: "From a capture",
    ...(main ? copyTriangles(main) : { positions: [], indices: [] }),
    parts: [{ name: "", firstTriangle: 0 }],
    spawns: [{ name: "Start", position, yaw: 0 }],
  };
}

export function createCast(world: World): Cast {
  return { root: new Group(), figures: new Map(), models: new Map(), mainMesh: findMainMesh(world)?.id ?? 0 };
}

function createFigure({ settings: { radius, height } }: Character): Model {
  const geometry = new CapsuleGeometry(radius, height - 2 * radius).translate(0, height / 2, 0);
  return new Model(geometry, new MeshLambertMaterial({ color: OTHERS_COLOR }));
}

function createModel(mesh: Mesh): Model {
  const { positions, indices } = copyTriangles(mesh);
  const geometry = new BufferGeometry().setAttribute("position", new BufferAttribute(positions, 3));
  geometry.setIndex(new BufferAttribute(indices, 1));
  // Pushed back, so that where the page draws the same mesh its own picture wins.
  const offset = { polygonOffset: true, polygonOffsetFactor: 2, polygonOffsetUnits: 2 };
  return new Model(
    geometry,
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

export function updateCast({ root, figures, models, mainMesh }: Cast, world: World, followed?: Character): void {
  const others = world.characters.filter((character) => character !== followed);
  match(figures, others, createFigure, disposeObject);
  match(
    models,
    [...world.meshes.values()].filter(({ id }) => id !== mainMesh),
    createModel,
    disposeObject,
  );
  for (const [character, figure] of figures) {
    const { state, settings } = character;
    figure.position.copy(state.position);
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

/** Copies as much of a character's state as the hero and the page's level can hold. */
function imitate({ world, hero }: Session, { state: { features, ...state }, features: own }: Character): void {
  const worn: readonly Feature[] = hero.features;
  const shared = worn.filter((feature) => own.includes(feature));
  const mode = shared.some(({ modes }) => modes?.includes(state.mode)) ? state.mode : "walk";
  const cell = state.cell !== null && getCells(world).has(state.cell) ? state.cell : null;
  copyRecord(hero.state, { ...state, mode, cell });
  for (const { name } of shared) copyRecord(hero.state.features[name], features[name]);
}

/** Puts the page's own world at a replay's tick, with the hero as the followed character is. */
export function mirror(session: Session, tick: number, followed?: Character): void {
  const { world } = session;
  if (followed) imitate(session, followed);
  // A restore poses platforms for the tick, and stops the hero being drawn on the way from its last place.
  world.tick = tick;
  restoreWorld(world, saveWorld(world));
}
