import RAPIER from "@dimforge/rapier3d-compat";
import {
  hashWorld,
  restoreCharacter,
  restoreWorld,
  type SavedCharacter,
  saveCharacter,
  saveWorld,
  stepWorld,
  type World,
} from "surefoot";
import { measureFresh } from "../fresh.ts";
import { measureInTurns } from "../meters.ts";
import { populate } from "../populate.ts";
import type { Options, Report, Suite } from "../suite.ts";

const COUNT = 1000;
const MAX_SAVE_RATIO = 5;

type Works = Record<string, () => void>;

interface Job {
  doing: "standing" | "walking";
  calls: "characters" | "world";
  options: Options;
}

/** A capsule on a kinematic body for each character, as Rapier's controller needs. */
function createPhysics({ characters }: World): RAPIER.World {
  const physics = new RAPIER.World({ x: 0, y: -20, z: 0 });
  for (const { x, y, z } of characters.map(({ state }) => state.position)) {
    const body = physics.createRigidBody(RAPIER.RigidBodyDesc.kinematicPositionBased().setTranslation(x, y + 0.9, z));
    physics.createCollider(RAPIER.ColliderDesc.capsule(0.55, 0.35), body);
  }
  physics.step();
  return physics;
}

function listCharacterCalls(world: World): Works {
  const save = (): SavedCharacter[] => world.characters.map((character) => saveCharacter(world, character));
  const saved = save();
  return {
    saveCharacter: save,
    restoreCharacter: () => world.characters.map((character, i) => restoreCharacter(world, character, saved[i])),
  };
}

function listWorldCalls(world: World): Works {
  const saved = saveWorld(world);
  return {
    saveWorld: () => saveWorld(world),
    restoreWorld: () => restoreWorld(world, saved),
    hashWorld: () => hashWorld(world),
  };
}

/** Milliseconds for each call. */
export async function measureRollback({ doing, calls, options }: Job): Promise<Record<string, number>> {
  await RAPIER.init();
  const world = populate(COUNT);
  if (doing === "walking") for (const { input } of world.characters) Object.assign(input.move, { x: 0.6, z: 0.7 });
  for (let tick = 0; tick < world.tickRate; tick++) stepWorld(world);
  const physics = createPhysics(world);
  const theirs = physics.takeSnapshot();
  const works: Works = {
    ...(calls === "world" ? listWorldCalls(world) : listCharacterCalls(world)),
    takeSnapshot: () => physics.takeSnapshot(),
    restoreSnapshot: () => RAPIER.World.restoreSnapshot(theirs).free(),
  };
  const micros = measureInTurns(Object.values(works), options);
  return Object.fromEntries(Object.keys(works).map((name, i) => [name, micros[i] / 1000]));
}

async function run(options: Options): Promise<Report> {
  const jobs = (["standing", "walking"] as const).flatMap((doing) =>
    (["characters", "world"] as const).map((calls) => ({ doing, calls, options })),
  );
  const results = await measureFresh(import.meta.url, measureRollback, jobs);
  const compare = (ours: string[], theirs: string[], atMost: number): Report["targets"][number] => {
    const sum = (names: string[], ms: Record<string, number>): number => names.reduce((all, it) => all + ms[it], 0);
    const value = Math.max(...results.filter((ms) => ours[0] in ms).map((ms) => sum(ours, ms) / sum(theirs, ms)));
    return { name: ours.join(" and "), value, atMost, unit: `× Rapier's ${theirs.join(" and ")}` };
  };
  return {
    rows: results.flatMap((byCall, i) =>
      Object.entries(byCall).map(([call, ms]) => ({ doing: jobs[i].doing, call, ms })),
    ),
    targets: [
      compare(["saveCharacter", "restoreCharacter"], ["takeSnapshot", "restoreSnapshot"], 1),
      compare(["saveWorld", "restoreWorld"], ["takeSnapshot", "restoreSnapshot"], 1),
      compare(["saveWorld"], ["takeSnapshot"], MAX_SAVE_RATIO),
    ],
  };
}

export const suite: Suite = {
  name: "rollback",
  about: `Saving, restoring and hashing ${COUNT} characters, beside Rapier's snapshot of as many bodies.`,
  run,
};
