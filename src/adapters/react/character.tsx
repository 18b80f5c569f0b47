import { useFrame } from "@react-three/fiber";
import { type ReactNode, type Ref, useEffect, useImperativeHandle, useRef } from "react";
import { Vector3 } from "three";
import { checkNames, type OptionTable } from "../../base/options.ts";
import { checkUp } from "../../base/up.ts";
import { copyVec3 } from "../../base/vector.ts";
import { createPull, type Pull } from "../../character/pull.ts";
import { listSettings } from "../../character/settings.ts";
import {
  type Character as Body,
  type CharacterOptions,
  configureCharacter,
  DEFAULT_SETTINGS,
  type Feature,
  findFloor,
  findWater,
  removeCharacter,
  setCharacterUp,
  spawnCharacter,
  teleportCharacter,
  type Vec3,
} from "../../index.ts";
import { isMotion } from "../../motion/motion.ts";
import { SPAWN_OPTIONS } from "../../world/characters.ts";
import { MAX_FRAME } from "../../world/clock.ts";
import { checkFeatures } from "../../world/world.ts";
import { splitModelProps } from "./model.ts";
import { useChangedProps, useOwned } from "./owned.ts";
import { readVectorProp, type VectorProp } from "./vectors.ts";
import { CharacterView, type CharacterViewProps, VIEW_PROPS } from "./view.tsx";
import { claimCharacter, isWaiting, ORDER, type Runtime, useRuntime } from "./world.tsx";

/** For `<Character>`. Settings are props too, and may change at any time. A model's motion joins features that have none. */
export type CharacterProps<Features extends readonly Feature[] = []> = Omit<
  CharacterOptions<Features>,
  "position" | "up"
> &
  Omit<CharacterViewProps, "character"> & {
    /** Where its feet start, in world space. Default: the first level's first spawn. To move it later, teleport it. */
    position?: VectorProp;
    /** Its own up, outside gravity fields. A change turns it smoothly. Default: the world's. */
    up?: VectorProp;
    /** It enters the world only once something solid is under it. Default true. */
    waitForFloor?: boolean;
    /** Gets the character, or null before it exists. */
    ref?: Ref<Body | null>;
  };

interface Start {
  position: Readonly<Vec3>;
  yaw: number;
  up?: Readonly<Vec3>;
}

/** Besides the settings. */
const PROPS: OptionTable = { ...SPAWN_OPTIONS, ...VIEW_PROPS, waitForFloor: { aka: "waitForGround" }, ref: {} };

/** Seconds without a floor after which the game is told. */
const PATIENCE = 1;
/** Metres above its start in which a floor to suggest is looked for. */
const OVERHEAD = 1000;

/** A character in the nearest `<World>`. It waits, unplaced and unseen, until its level is ready. */
export function Character<const Features extends readonly Feature[] = []>(props: CharacterProps<Features>): ReactNode {
  const { features = [] } = props as CharacterProps<readonly Feature[]>;
  checkFeatures("<Character>: features", features);
  checkNames("<Character>", props, { ...PROPS, ...listSettings(features) });
  const [model, others] = splitModelProps(
    "<Character>",
    props as CharacterProps<readonly Feature[]>,
    features.find(isMotion),
  );
  const {
    position,
    up: upProp,
    yaw,
    fadeTime,
    feet,
    holds,
    rungSpacing,
    lean,
    lookAt,
    shadows,
    waitForFloor = true,
    features: _,
    userData,
    ref,
    children,
    ...settings
  } = others;
  const runtime = useRuntime("<Character>");
  const { world } = runtime;
  const given = readVectorProp("<Character>: position", position);
  const up = readVectorProp("<Character>: up", upProp) ?? world.up;
  checkUp("<Character>: up", up);
  /** Where it was when other features or another model made it spawn anew. */
  const resumed = useRef<Start & { runtime: Runtime }>(null);
  /** Seconds for which only the lack of a floor has kept it out. */
  const waited = useRef(0);

  const all = model && !features.some(isMotion) ? [...features, model.motion] : features;
  const character = useOwned(
    () => {
      const spawned = spawnCharacter(world, { ...settings, features: all, position: null, up }) as Body;
      claimCharacter(runtime, spawned);
      return spawned;
    },
    (old) => {
      const { hold, position, yaw, ownUp } = old.state;
      if (hold !== "unplaced") resumed.current = { position, yaw, up: ownUp, runtime };
      removeCharacter(world, old);
    },
    [world, ...all],
  );
  useImperativeHandle<Body | null, Body | null>(ref, () => character, [character]);
  useChangedProps(character, settings, (target, names) => applySettings(runtime, target, settings, names));
  useChangedProps(character, { ...up }, (target) => target.isRemoved || setCharacterUp(world, target, up));
  useEffect(() => {
    if (character && userData !== undefined) character.userData = userData;
  }, [character, userData]);

  useFrame((_, seconds) => {
    if (character?.state.hold !== "unplaced" || character.isRemoved || isWaiting(runtime)) return;
    const last = resumed.current?.runtime === runtime ? resumed.current : null;
    const start = last ?? findStart(runtime, given, yaw);
    if (last || !waitForFloor || isHeldUp(runtime, character, start)) {
      teleportCharacter(world, character, start.position, start);
      return;
    }
    const wasPatient = waited.current < PATIENCE;
    waited.current += Math.min(seconds, MAX_FRAME);
    if (wasPatient && waited.current >= PATIENCE) warnOfNoFloor(runtime, start);
  }, ORDER.place);

  return (
    <CharacterView
      character={character}
      model={model}
      {...{ fadeTime, feet, holds, rungSpacing, lean, lookAt, shadows }}
    >
      {children}
    </CharacterView>
  );
}

function findStart({ levels }: Runtime, position: Readonly<Vec3> | undefined, yaw: number | undefined): Start {
  const spawn = position ? undefined : [...levels.values()].flat()[0];
  return { position: position ?? spawn?.position ?? new Vector3(), yaw: yaw ?? spawn?.yaw ?? 0 };
}

/** Whether it has a floor under it, or needs none because it weighs nothing or starts in water. */
function isHeldUp({ world }: Runtime, character: Body, { position }: Start): boolean {
  const { settings } = character;
  const { up, gravity } = feelGravity(world, character, position);
  if (gravity * settings.gravityScale === 0 || findWater(world, position, 0, up)) return true;
  // Feet that start a little inside the floor are freed upward, so it looks down from the head.
  const head = new Vector3().copy(position).addScaledVector(up, settings.height);
  return findFloor(world, head, { layers: settings.collidesWith, up }) !== null;
}

/** The up and the gravity that a character would have at a point. */
function feelGravity(world: Runtime["world"], { state }: Body, point: Readonly<Vec3>): Pull {
  const pull = createPull();
  copyVec3(pull.point, point);
  copyVec3(pull.up, state.ownUp);
  world.findPull?.(pull);
  return pull.gravity < 0 ? { ...pull, gravity: world.gravity } : pull;
}

function warnOfNoFloor({ world }: Runtime, { position: { x, y, z } }: Start): void {
  const top = findFloor(world, { x, y: y + OVERHEAD, z })?.point.y ?? y;
  const remedy =
    world.meshes.size === 0
      ? "Nothing is solid yet: put the scenery inside a <Level>, and load it there"
      : `Give it a position over a floor${top > y && world.up.y === 1 ? `, such as the one above it at y = ${top.toFixed(2)}` : ""}`;
  console.warn(
    `<Character> has not appeared, because there is no floor under (${x}, ${y}, ${z}). ` +
      `${remedy}, or set waitForFloor={false} to start over nothing.`,
  );
}

/** A prop that has been taken away goes back to its default. */
function applySettings({ world }: Runtime, character: Body, settings: Record<string, unknown>, names: string[]): void {
  if (character.isRemoved) return;
  const defaults = Object.assign({}, DEFAULT_SETTINGS, ...character.features.map((it) => it.settings));
  const changes = names.filter((key) => key in defaults).map((key) => [key, settings[key] ?? defaults[key]]);
  configureCharacter(world, character, Object.fromEntries(changes));
}
