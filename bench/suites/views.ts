import { addMesh, advanceWorld, createWorld, spawnCharacter, teleportCharacter } from "surefoot";
import {
  type CharacterModel,
  createCharacterModel,
  createCharacterView,
  createMannequin,
  updateCharacterView,
} from "surefoot/three";
import { AnimationMixer } from "three";
import { clone } from "three/addons/utils/SkeletonUtils.js";
import { loadGltf } from "../../testing/characters.ts";
import { createFlight } from "../../testing/footing.ts";
import { has, sharedPath } from "../../testing/needs.ts";
import { measureFresh } from "../fresh.ts";
import { measureAllocation, measureCpu, median } from "../meters.ts";
import type { Options, Report, Suite } from "../suite.ts";

const FILES = ["quaternius-ual/AnimationLibrary_Godot_Standard.gltf", "kaykit-knight.glb", "mesh2motion-female.glb"];
const WALKERS = 20;
const FRAME = 1 / 60;
/** In each round they stand, walk up, stand and run down, for as many frames each. The figures are shares of top speed. */
const MOVES = [0, 0.25, 0, -1];
const MOVE_FRAMES = [20, 160, 20, 60];
/** Unoptimised code boxes its numbers, so even the rarer paths must have run often before anything is counted. */
const WARM_UP_ROUNDS = { quick: 40, full: 120 };
const MEASURED_ROUNDS = 7;
/** Two legs weigh more on a rig with fewer bones than this. */
const SMALL_RIG = 30;

interface Cost {
  bones: number;
  viewMicros: number;
  mixerMicros: number;
  ratio: number;
  bytes: number;
}

function createMixer({ scene, animations, roles }: CharacterModel<string>): AnimationMixer {
  const mixer = new AnimationMixer(clone(scene));
  const clips = animations.filter(({ name }) => name === roles.walk || name === roles.run);
  for (const clip of clips) mixer.clipAction(clip).setEffectiveWeight(0.5).play();
  return mixer;
}

/** Views and mixers take turns in each frame, so that whatever disturbs one disturbs the other. */
export async function measureViews({ file, quick }: { file: string | null; quick: boolean }): Promise<Cost> {
  const model = file
    ? createCharacterModel(await loadGltf(sharedPath("assets/characters", file)), { height: 1.8 })
    : createMannequin();
  const world = createWorld();
  addMesh(world, createFlight().mesh);
  const views = Array.from({ length: WALKERS }, () =>
    createCharacterView(world, spawnCharacter(world, { features: [model.motion], blocksCharacters: false }), model),
  );
  const mixers = views.map(() => createMixer(model));
  function updateViews(): void {
    for (let i = 0; i < views.length; i++) updateCharacterView(views[i], FRAME);
  }
  function updateMixers(): void {
    for (let i = 0; i < mixers.length; i++) mixers[i].update(FRAME);
  }
  function playRound(draw: () => void): void {
    for (const [i, { character }] of views.entries())
      teleportCharacter(world, character, { x: 0, y: 0.1, z: -0.13 * i });
    for (const [part, move] of MOVES.entries()) {
      for (const { character } of views) character.input.move.z = move;
      for (let frame = 0; frame < MOVE_FRAMES[part]; frame++) {
        advanceWorld(world, FRAME);
        draw();
      }
    }
  }

  for (let i = 0; i < WARM_UP_ROUNDS[quick ? "quick" : "full"]; i++) playRound(updateViews);
  playRound(updateMixers);
  const updates = WALKERS * MOVE_FRAMES.reduce((sum, frames) => sum + frames);
  const rounds = Array.from({ length: MEASURED_ROUNDS }, () => {
    let [view, mixer] = [0, 0];
    playRound(() => {
      view += measureCpu(updateViews);
      mixer += measureCpu(updateMixers);
    });
    return { view: view / updates, mixer: mixer / updates };
  });
  const readings: number[] = [];
  playRound(() => readings.push(...[measureAllocation(updateViews) ?? []].flat()));
  return {
    bones: model.scene.getObjectsByProperty("isBone", true).length,
    viewMicros: median(rounds.map(({ view }) => view)),
    mixerMicros: median(rounds.map(({ mixer }) => mixer)),
    ratio: median(rounds.map(({ view, mixer }) => view / mixer)),
    bytes: readings.reduce((sum, bytes) => sum + bytes, 0) / readings.length / WALKERS,
  };
}

async function run({ quick }: Options): Promise<Report> {
  const jobs = [null, ...(has("shared") ? FILES : [])].map((file) => ({ file, quick }));
  const costs = await measureFresh(import.meta.url, measureViews, jobs);
  const names = jobs.map(({ file }) => file?.split(/[./]/)[0] ?? "mannequin");
  const bytes = Math.round(Math.max(...costs.map((cost) => cost.bytes)));
  return {
    rows: costs.map((cost, i) => ({
      rig: names[i],
      bones: cost.bones,
      "µs a view": cost.viewMicros,
      "µs a mixer": cost.mixerMicros,
      "bytes a view": cost.bytes,
    })),
    targets: [
      ...costs.map(({ bones, ratio }, i) => ({
        name: `A view of ${names[i]}, with feet fitted`,
        value: ratio,
        atMost: bones < SMALL_RIG ? 2 : 1,
        unit: "× AnimationMixer",
      })),
      { name: "Allocation in updating a view", value: bytes, atMost: 0, unit: "bytes" },
    ],
  };
}

export const suite: Suite = {
  name: "views",
  about:
    "what updating a character's view costs on stairs, beside three.js's mixer cross-fading two clips on the same rig.",
  run,
};
