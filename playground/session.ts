import {
  type AddedLevel,
  addLevel,
  advanceWorld,
  type Character,
  createWorld,
  type Feature,
  removeCharacter,
  removeLevel,
  spawnCharacter,
  teleportCharacter,
  type World,
} from "surefoot";
import { type Controls, createControls } from "surefoot/three";
import type { Object3D } from "three";
import { HERO } from "./hero.ts";
import type { PlaygroundLevel, Spawn } from "./level/builder.ts";
import { buildIsland } from "./level/island.ts";
import { addSky } from "./sky/level.ts";
import { createStage, drawStage, type Stage } from "./view/stage.ts";

/** A world, with its level and the character that the camera follows. */
export interface Scene {
  world: World;
  /** `respawnHero` replaces it, so read it afresh each time. */
  hero: Character;
  /** Change it with `setLevel`. */
  level: PlaygroundLevel;
  levelHandle: AddedLevel;
  /** The level with its own materials, if it has any. */
  model: Object3D | null;
}

/** A capture that is on show, in a scene of its own. */
export interface Review {
  /** Waits as it was, and takes what is changed in the panel. */
  readonly live: Scene;
  close(): void;
}

/** What every plug-in shares. It is the scene on show: the live one, whose world lasts as long as the page, or a review's. */
export interface Session extends Scene {
  readonly stage: Stage;
  readonly controls: Controls;
  /** The page's query string. */
  readonly query: URLSearchParams;
  /** A server decides what the hero is and where it goes. */
  readonly isOnline: boolean;
  /** The built-in level, to compare `level` with. */
  readonly island: PlaygroundLevel;
  /** Moves the world on by a frame. Replace it to pause, or to hand the clock to a replay or a client. */
  advance: (seconds: number) => void;
  review: Review | null;
  /** Totals since the page opened. */
  readonly cost: { frames: number; ticks: number; stepMilliseconds: number };
  readonly hooks: Hooks[];
}

export interface Hooks {
  /** Once at the start, and after each change of the live level. */
  levelChanged?(): void;
  /** As `levelChanged`, and also when a review opens or closes: the time to draw the level afresh. */
  sceneChanged?(): void;
  /** Each frame, before the world advances: the time to write input. */
  beforeStep?(seconds: number): void;
  /** For each event that the frame's ticks raised. */
  event?(event: World["events"][number]): void;
  /** Each frame, after the world has advanced and before it is drawn. */
  frame?(seconds: number): void;
  /** Offered what was dropped on the page, before it is opened as a level. Resolves to whether it took the files. */
  takeFiles?(files: File[]): Promise<boolean>;
}

/** One part of the page. It is called once, builds what it needs and returns its hooks. */
export type Plugin = (session: Session) => Hooks;

/** A hidden tab gets no frames, and should not come back to one huge one. */
const MAX_FRAME_SECONDS = 0.25;

const SHIFT = ["ShiftLeft", "ShiftRight"];
/** The usual keys for the grapple, sitting and pulling have other jobs here, as has the pad's top button. */
const BINDINGS = {
  keys: { grapple: ["KeyH"], reel: SHIFT, sprint: SHIFT, sit: ["KeyY"], pull: ["KeyJ"], dance: ["KeyL"] },
  padButtons: { pull: 6, reel: 6, sit: 8, dance: 9 },
  // The first two are seldom needed, and a wave is in the panel.
  touchButtons: { letGo: false, passBy: false, wave: false } as const,
};

export function createSession(): Session {
  const query = new URLSearchParams(location.search);
  const island = addSky(buildIsland());
  const world = createWorld();
  const levelHandle = addLevel(world, island);
  const { position, yaw } = island.spawns[0];
  const hero = spawnCharacter(world, { ...HERO, position, yaw });
  const stage = createStage(query.get("quality") === "low" ? "low" : "high");
  const controls = createControls(world, hero, stage.camera, { canvas: stage.renderer.domElement, ...BINDINGS });
  return {
    world,
    hero,
    stage,
    controls,
    query,
    isOnline: false,
    island,
    level: island,
    levelHandle,
    model: null,
    advance: (seconds) => advanceWorld(world, seconds),
    review: null,
    cost: { frames: 0, ticks: 0, stepMilliseconds: 0 },
    hooks: [],
  };
}

/** Starts the plug-ins and the frame loop. */
export function runSession(session: Session, plugins: Plugin[]): void {
  for (const plugin of plugins) session.hooks.push(plugin(session));
  announceLevel(session);

  let last: number | undefined;
  session.stage.renderer.setAnimationLoop((now) => {
    runFrame(session, Math.min((now - (last ?? now)) / 1000, MAX_FRAME_SECONDS));
    last = now;
  });
}

/** The scene that is played in, even during a review. */
export function getLive(session: Session): Scene {
  return session.review?.live ?? session;
}

export function showScene(session: Session, scene: Scene): void {
  Object.assign(session, scene);
  for (const hooks of session.hooks) hooks.sceneChanged?.();
}

function announceLevel({ hooks: all }: Session): void {
  for (const hooks of all) {
    hooks.levelChanged?.();
    hooks.sceneChanged?.();
  }
}

/** Swaps the level and puts the hero on its first spawn. If the world refuses it, the old level stays. */
export function setLevel(session: Session, level: PlaygroundLevel, model: Object3D | null = null): void {
  session.review?.close();
  // The old one goes first, because two levels may name a cell alike.
  removeLevel(session.world, session.levelHandle);
  try {
    session.levelHandle = addLevel(session.world, level);
  } catch (error) {
    session.levelHandle = addLevel(session.world, session.level);
    announceLevel(session);
    throw error;
  }
  Object.assign(session, { level, model });
  goTo(session, level.spawns[0]);
  announceLevel(session);
}

/** Ends any review, and teleports the hero, with the camera behind it. */
export function goTo(session: Session, { position, yaw }: Spawn): void {
  session.review?.close();
  teleportCharacter(session.world, session.hero, position, { yaw });
  session.controls.yaw = yaw;
}

/** Puts a hero with other features in the place of the present one. Its settings carry over. */
export function respawnHero(session: Session, features: readonly Feature[]): void {
  for (const scene of new Set([getLive(session), session])) {
    const { world, hero } = scene;
    const { position, yaw, ownUp: up } = hero.state;
    removeCharacter(world, hero);
    scene.hero = spawnCharacter(world, { ...hero.settings, position, yaw, up, features }) as Character;
  }
}

function runFrame(session: Session, seconds: number): void {
  for (const hooks of session.hooks) hooks.beforeStep?.(seconds);
  advanceAndMeasure(session, seconds);
  // A copy, because a hook that teleports someone raises events of its own.
  for (const event of [...session.world.events]) {
    for (const hooks of session.hooks) hooks.event?.(event);
  }
  for (const hooks of session.hooks) hooks.frame?.(seconds);
  drawStage(session.stage, session.hero.state);
}

function advanceAndMeasure(session: Session, seconds: number): void {
  const { world, cost } = session;
  const tickBefore = world.tick;
  const start = performance.now();
  session.advance(seconds);
  cost.stepMilliseconds += performance.now() - start;
  cost.ticks += Math.max(world.tick - tickBefore, 0);
  cost.frames++;
}
