import { useFrame } from "@react-three/fiber";
import { type ReactNode, type Ref, useEffect, useImperativeHandle, useRef } from "react";
import { Vector3 } from "three";
import { checkVec3 } from "../../base/check.ts";
import { checkNames, type OptionTable } from "../../base/options.ts";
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
import { CharacterView, type CharacterViewProps, VIEW_PROPS } from "./view.tsx";
import { isWaiting, ORDER, type Runtime, useRuntime } from "./world.tsx";

/** For `<Character>`. Settings are props too, and may change at any time. A model's motion joins features that have none. */
export type CharacterProps<Features extends readonly Feature[] = []> = Omit<CharacterOptions<Features>, "position"> &
  Omit<CharacterViewProps, "character"> & {
    /** Where its feet start, in world space. Default: the first level's first spawn. To move it later, teleport it. */
    position?: Readonly<Vec3> | readonly [x: number, y: number, z: number];
    /** It enters the world only once something solid is under it. Default true. */
    waitForFloor?: boolean;
    /** Gets the character, or null before it exists. */
    ref?: Ref<Body | null>;
  };

interface Start {
  position: Readonly<Vec3>;
  yaw: number;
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
  const given = toVector(position);
  /** Where it was when other features or another model made it spawn anew. */
  const resumed = useRef<Start & { runtime: Runtime }>(null);
  /** Seconds for which only the lack of a floor has kept it out. */
  const waited = useRef(0);

  const all = model && !features.some(isMotion) ? [...features, model.motion] : features;
  const character = useOwned(
    () => spawnCharacter(world, { ...settings, features: all, position: null }) as Body,
    (old) => {
      if (old.state.hold !== "unplaced")
        resumed.current = { position: old.state.position, yaw: old.state.yaw, runtime };
      removeCharacter(world, old);
    },
    [world, ...all],
  );
  useImperativeHandle<Body | null, Body | null>(ref, () => character, [character]);
  useChangedProps(character, settings, (target, names) => applySettings(runtime, target, settings, names));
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

function toVector(position: CharacterProps["position"]): Readonly<Vec3> | undefined {
  if (position === undefined) return undefined;
  const vector = Array.isArray(position) ? new Vector3().fromArray(position) : (position as Vec3);
  checkVec3("<Character>: position", vector);
  return vector;
}

function findStart({ levels }: Runtime, position: Readonly<Vec3> | undefined, yaw: number | undefined): Start {
  const spawn = position ? undefined : [...levels.values()].flat()[0];
  return { position: position ?? spawn?.position ?? new Vector3(), yaw: yaw ?? spawn?.yaw ?? 0 };
}

/** Whether it has a floor under it, or needs none because it weighs nothing or starts in water. */
function isHeldUp({ world }: Runtime, { settings }: Body, { position }: Start): boolean {
  if (world.gravity * settings.gravityScale === 0 || findWater(world, position)) return true;
  // Feet that start a little inside the floor are freed upward, so it looks down from the head.
  const head = { x: position.x, y: position.y + settings.height, z: position.z };
  return findFloor(world, head, { layers: settings.collidesWith }) !== null;
}

function warnOfNoFloor({ world }: Runtime, { position: { x, y, z } }: Start): void {
  const top = findFloor(world, { x, y: y + OVERHEAD, z })?.point.y ?? y;
  const remedy =
    world.meshes.size === 0
      ? "Nothing is solid yet: put the scenery inside a <Level>, and load it there"
      : `Give it a position over a floor${top > y ? `, such as the one above it at y = ${top.toFixed(2)}` : ""}`;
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
