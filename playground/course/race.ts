// The rules of the course: each stage hands out its move, a fall goes back to the stage's start, and only a whole run counts.
import {
  addFeature,
  type Character,
  configureCharacter,
  type Feature,
  removeFeature,
  type World,
  type WorldEvent,
} from "surefoot";
import { findMotion } from "surefoot/features";
import { FALL, FINISH, HURDLE_HEIGHT, STAGES } from "./level.ts";

export interface Race {
  /** The place in `STAGES` of the one that the runner is on, or -1 before the start line. */
  stage: number;
  /** A run is under way, and the runner has come through every stage since the start line, in order. */
  isWhole: boolean;
}

export type RaceNews = "start" | "fall" | "finish";

export function createRace(): Race {
  return { stage: -1, isWhole: false };
}

/** Leaves a character with these features and its motion. */
export function setFeatures(world: World, character: Character, features: readonly Feature[]): void {
  const motion = findMotion(character);
  for (const feature of character.features.filter((it) => it !== motion && !features.includes(it)))
    removeFeature(world, character, feature);
  for (const feature of features.filter((it) => !character.features.includes(it)))
    addFeature(world, character, feature);
}

/** Later moves are held back, since a grapple or a glide would make the early stages needless. */
export function enterStage(race: Race, world: World, runner: Character, stage: number): void {
  race.stage = stage;
  setFeatures(
    world,
    runner,
    STAGES.slice(0, Math.max(stage, 0) + 1).map(({ move }) => move),
  );
  configureCharacter(world, runner, { vaultHeight: HURDLE_HEIGHT + 0.05 } as object);
}

/** Call it with each of the world's events, between ticks. */
export function followRace(race: Race, world: World, runner: Character, event: WorldEvent): RaceNews | null {
  if (event.type !== "enterTrigger" || event.character !== runner) return null;
  const { name } = event.trigger;
  if (name === FALL) return "fall";
  if (name === FINISH) {
    const hasFinished = race.isWhole && race.stage === STAGES.length - 1;
    race.isWhole = false;
    return hasFinished ? "finish" : null;
  }
  const stage = STAGES.findIndex((it) => it.name === name);
  if (stage <= race.stage) return null;
  race.isWhole = stage === 0 || (race.isWhole && stage === race.stage + 1);
  enterStage(race, world, runner, stage);
  return stage === 0 ? "start" : null;
}
