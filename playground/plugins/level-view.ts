import type { Mesh, Vec3 } from "surefoot";
import { createLevelView, type LevelView, updateLevelView } from "surefoot/three";
import { Group, type Object3D, PointLight, type Sprite } from "three";
import type { Hooks, Session } from "../session.ts";
import { createBackdrop } from "../view/backdrop.ts";
import { disposeObject } from "../view/dispose.ts";
import { followMesh } from "../view/movers.ts";
import { createSign, fadeSign } from "../view/signs.ts";
import { createTriangleMesh } from "../view/triangles.ts";
import { createLadderMesh, createWaterMesh } from "../view/volumes.ts";

/** Draws the level, with its platforms, water, ladders, signs, lamps and backdrop. */
export function levelView(session: Session): Hooks {
  const { scene, camera, quality } = session.stage;
  let shown = new Group();
  /** Apart from the scenery, which is sorted into rooms once and for all. */
  let moving = new Group();
  let movers = new Map<Mesh, Object3D>();
  let view: LevelView | null = null;
  let signs: Sprite[] = [];

  return {
    levelChanged() {
      const { world, level, levelHandle, model, island } = session;
      disposeObject(shown);
      disposeObject(moving);
      shown = createScenery(session);
      moving = new Group();
      view = model && createLevelView(world, level, levelHandle, model);
      movers = createMovers(session, view);
      for (const object of movers.values()) moving.add(object);
      signs = level.signs?.map(createSign) ?? [];
      for (const sign of signs) shown.add(sign);
      if (quality === "high") for (const lamp of level.lamps ?? []) shown.add(createLamp(lamp));
      if (level === island) shown.add(createBackdrop());
      scene.add(shown, moving);
    },
    frame() {
      for (const sign of signs) fadeSign(sign, camera.position);
      for (const [mesh, object] of movers) followMesh(object, session.world, mesh);
      if (view) updateLevelView(view);
    },
  };
}

/** All that stays still. Water and ladders that the model does not show are made up. */
function createScenery({ level, levelHandle, model, island }: Session): Group {
  const scenery = new Group();
  const names = new Set<string>();
  model?.traverse(({ userData, name }) => names.add(userData.name ?? name));
  if (model) scenery.add(model);
  for (const mesh of model ? [] : [level, ...(level.meshes ?? [])]) {
    scenery.add(createTriangleMesh(mesh, { isClosed: level === island }));
  }
  for (const water of levelHandle.water) if (!names.has(water.name)) scenery.add(createWaterMesh(water));
  for (const ladder of levelHandle.ladders) if (!names.has(ladder.name)) scenery.add(createLadderMesh(ladder));
  return scenery;
}

/** The triangles of each platform that the model has no node for. */
function createMovers({ level, levelHandle }: Session, view: LevelView | null): Map<Mesh, Object3D> {
  const movers = new Map<Mesh, Object3D>();
  for (const [index, triangles] of (level.platforms ?? []).entries()) {
    const mesh = levelHandle.platforms[index];
    if (!view?.platforms.has(mesh)) movers.set(mesh, createTriangleMesh(triangles));
  }
  return movers;
}

function createLamp(position: Vec3): PointLight {
  const lamp = new PointLight(0xffdcae, 3.5, 7, 1);
  lamp.position.copy(position);
  return lamp;
}
