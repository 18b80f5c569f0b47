import type { Mesh, Vec3 } from "surefoot";
import { Group, type Object3D, PointLight, type Sprite } from "three";
import type { Hooks, Session } from "../session.ts";
import { createBackdrop } from "../view/backdrop.ts";
import { disposeObject } from "../view/dispose.ts";
import { followMesh, listNodesByName } from "../view/movers.ts";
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
  let signs: Sprite[] = [];

  return {
    levelChanged() {
      const { level, island } = session;
      disposeObject(shown);
      disposeObject(moving);
      shown = createScenery(session);
      moving = new Group();
      movers = findMovers(session);
      for (const object of movers.values()) moving.attach(object);
      signs = level.signs?.map(createSign) ?? [];
      for (const sign of signs) shown.add(sign);
      if (quality === "high") for (const lamp of level.lamps ?? []) shown.add(createLamp(lamp));
      if (level === island) shown.add(createBackdrop());
      scene.add(shown, moving);
    },
    frame() {
      for (const sign of signs) fadeSign(sign, camera.position);
      for (const [mesh, object] of movers) followMesh(object, session.world, mesh);
    },
  };
}

/** All that stays still. Water and ladders that the model does not show are made up. */
function createScenery({ level, levelHandle, model, island }: Session): Group {
  const scenery = new Group();
  const nodes = listNodesByName(model);
  if (model) scenery.add(model);
  else
    for (const mesh of [level, ...(level.meshes ?? [])])
      scenery.add(createTriangleMesh(mesh, { isClosed: level === island }));
  for (const water of levelHandle.water) if (!nodes.has(water.name)) scenery.add(createWaterMesh(water));
  for (const ladder of levelHandle.ladders) if (!nodes.has(ladder.name)) scenery.add(createLadderMesh(ladder));
  return scenery;
}

/** What to draw for each platform: the model's node of that name, or else its triangles. */
function findMovers({ level, levelHandle, model }: Session): Map<Mesh, Object3D> {
  const nodes = listNodesByName(model);
  return new Map(
    (level.platforms ?? []).map((triangles, index) => {
      const mesh = levelHandle.platforms[index];
      return [mesh, nodes.get(mesh.name)?.shift() ?? createTriangleMesh(triangles)];
    }),
  );
}

function createLamp(position: Vec3): PointLight {
  const lamp = new PointLight(0xffdcae, 3.5, 7, 1);
  lamp.position.copy(position);
  return lamp;
}
