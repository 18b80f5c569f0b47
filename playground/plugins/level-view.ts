import type { Mesh, Vec3, Volume, World } from "surefoot";
import { createLevelView, type LevelView, updateLevelView } from "surefoot/three";
import { Group, type Object3D, PointLight, type Sprite } from "three";
import type { Hooks, Session } from "../session.ts";
import { createBackdrop, createSea } from "../view/backdrop.ts";
import { disposeObject } from "../view/dispose.ts";
import { followMesh } from "../view/movers.ts";
import { createSign, fadeSign } from "../view/signs.ts";
import { createTriangleMesh } from "../view/triangles.ts";
import { createCableMesh, createLadderMesh, createWaterMesh, createWindMesh } from "../view/volumes.ts";

/** Draws the level, with its platforms, volumes, signs, lamps and backdrop. */
export function levelView(session: Session): Hooks {
  const { scene, camera, quality } = session.stage;
  let shown = new Group();
  /** Apart from the scenery, which is sorted into rooms once and for all. */
  let moving = new Group();
  let movers = new Map<Mesh, Object3D>();
  let view: LevelView | null = null;
  let signs: Sprite[] = [];

  return {
    sceneChanged() {
      const { world, level, levelHandle, model, island } = session;
      disposeObject(shown);
      disposeObject(moving);
      shown = createScenery(session);
      moving = new Group();
      view = model && createLevelView(world, level, levelHandle, model);
      movers = createMovers(session, view);
      for (const [volume, object] of createVolumes(session)) {
        if (volume.mesh) mount(object, movers, world, volume.mesh);
        else shown.add(object);
      }
      for (const object of movers.values()) moving.add(object);
      signs = level.signs?.map(createSign) ?? [];
      for (const sign of signs) shown.add(sign);
      if (quality === "high") for (const lamp of level.lamps ?? []) shown.add(createLamp(lamp));
      if (level === island) shown.add(createBackdrop());
      if (level.isCourse) shown.add(createSea());
      scene.add(shown, moving);
    },
    frame() {
      for (const sign of signs) fadeSign(sign, camera.position);
      for (const [mesh, object] of movers) followMesh(object, session.world, mesh);
      if (view) updateLevelView(view);
    },
  };
}

function createScenery({ level, model, island }: Session): Group {
  if (model) return new Group().add(model);
  const meshes = [level, ...(level.meshes ?? [])];
  return new Group().add(
    ...meshes.map((mesh) => createTriangleMesh({ positions: [], ...mesh }, { isClosed: level === island })),
  );
}

/** Makes up the water, ladders, cables and winds that the model does not show. */
function createVolumes({ world, levelHandle, model }: Session): Map<Volume, Object3D> {
  const names = new Set<string>();
  model?.traverse(({ userData, name }) => names.add(userData.name ?? name));
  const volumes = new Map<Volume, Object3D>();
  for (const water of levelHandle.water) if (!names.has(water.name)) volumes.set(water, createWaterMesh(water));
  for (const ladder of levelHandle.ladders)
    if (!names.has(ladder.name)) volumes.set(ladder, createLadderMesh(world, ladder));
  for (const line of levelHandle.zipLines) if (!names.has(line.name)) volumes.set(line, createCableMesh(line));
  for (const wind of levelHandle.winds) volumes.set(wind, createWindMesh(wind));
  return volumes;
}

/** Makes an object ride a platform, from where both are now. */
function mount(object: Object3D, movers: Map<Mesh, Object3D>, world: World, mesh: Mesh): void {
  const mover = movers.get(mesh) ?? new Group();
  movers.set(mesh, mover);
  followMesh(mover, world, mesh);
  mover.attach(object);
}

/** The triangles of each platform that the model has no node for. */
function createMovers({ level, levelHandle }: Session, view: LevelView | null): Map<Mesh, Object3D> {
  const movers = new Map<Mesh, Object3D>();
  for (const [index, triangles] of (level.platforms ?? []).entries()) {
    const mesh = levelHandle.platforms[index];
    if (!view?.platforms.has(mesh)) movers.set(mesh, createTriangleMesh({ positions: [], ...triangles }));
  }
  return movers;
}

function createLamp(position: Vec3): PointLight {
  const lamp = new PointLight(0xffdcae, 3.5, 7, 1);
  lamp.position.copy(position);
  return lamp;
}
