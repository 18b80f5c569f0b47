import RAPIER from "@dimforge/rapier3d-compat";
import { addLevel, createWorld, type World } from "surefoot";
import { loadLevel } from "surefoot/level";
import { connectRapier } from "surefoot/rapier";
import { extractLevel } from "surefoot/three";
import { BatchedMesh, InstancedMesh } from "three";
import { createRockGeometry, type Rock, scatterRocks, toMatrix, writeQuarry } from "../../testing/quarry.ts";
import { measureFresh } from "../fresh.ts";
import { MEGABYTE, measureLiveBytes } from "../meters.ts";
import type { Report, Suite } from "../suite.ts";

const COPIES = 5000;
const MAX_MEGABYTES = 8;

/** Puts the rocks into a world, and returns the level or link that a game may also keep. */
type Add = (world: World) => Promise<object>;

function addFile(bytes: ArrayBuffer): Add {
  return async (world) => {
    const level = await loadLevel(bytes);
    addLevel(world, level);
    return level;
  };
}

function addObject(object: InstancedMesh | BatchedMesh, rocks: Rock[]): Add {
  for (const [i, rock] of rocks.entries()) object.setMatrixAt(i, toMatrix(rock));
  return async (world) => {
    const level = extractLevel(object);
    addLevel(world, level);
    return level;
  };
}

function createBatch(count: number): BatchedMesh {
  const batch = new BatchedMesh(count, 1000, 1500);
  const geometry = batch.addGeometry(createRockGeometry());
  for (let i = 0; i < count; i++) batch.addInstance(geometry);
  return batch;
}

async function addColliders(rocks: Rock[]): Promise<Add> {
  await RAPIER.init();
  const physics = new RAPIER.World({ x: 0, y: -10, z: 0 });
  const { attributes, index } = createRockGeometry();
  const rock = RAPIER.ColliderDesc.trimesh(
    Float32Array.from(attributes.position.array),
    Uint32Array.from(index?.array ?? []),
  );
  for (const { translation, rotation } of rocks) {
    const [x, y, z, w] = rotation;
    physics.createCollider(
      rock.setTranslation(translation[0], translation[1], translation[2]).setRotation({ x, y, z, w }),
    );
  }
  return async (world) => connectRapier(world, physics);
}

/** Each makes what the game has before Surefoot sees it, which is not counted. */
const ROUTES: Record<string, (rocks: Rock[]) => Add | Promise<Add>> = {
  "glTF nodes": (rocks) => addFile(writeQuarry(rocks, "nodes")),
  "glTF GPU instances": (rocks) => addFile(writeQuarry(rocks, "gpu")),
  InstancedMesh: (rocks) => addObject(new InstancedMesh(createRockGeometry(), undefined, rocks.length), rocks),
  BatchedMesh: (rocks) => addObject(createBatch(rocks.length), rocks),
  "Rapier's colliders": addColliders,
};

/** What is measured is held here, out of the collector's reach. */
const kept: unknown[] = [];

export async function measureRoute(route: string): Promise<{ ms: number; MB: number; "MB with the level": number }> {
  // A few go first, so that code is not counted as data.
  await (await ROUTES[route](scatterRocks(50, 2)))(createWorld());
  const [add, world] = [await ROUTES[route](scatterRocks(COPIES)), createWorld()];
  kept.push(add, world);
  const [before, cpu] = [await measureLiveBytes(), process.cpuUsage()];
  kept.push(await add(world));
  const { user, system } = process.cpuUsage(cpu);
  const withLevel = await measureLiveBytes();
  kept.pop();
  const MB = ((await measureLiveBytes()) - before) / MEGABYTE;
  return { ms: (user + system) / 1000, MB, "MB with the level": (withLevel - before) / MEGABYTE };
}

async function run(): Promise<Report> {
  const routes = Object.keys(ROUTES);
  const results = await measureFresh(import.meta.url, measureRoute, routes);
  const value = Math.max(...results.map((it) => it["MB with the level"]));
  return {
    rows: results.map((result, i) => ({ route: routes[i], ...result })),
    targets: [{ name: "5,000 rocks by the dearest route", value, atMost: MAX_MEGABYTES, unit: "MB" }],
  };
}

export const suite: Suite = {
  name: "instances",
  about: "CPU time and memory for 5,000 copies of a 500-triangle rock, from a file, from three.js and from Rapier.",
  run,
};
