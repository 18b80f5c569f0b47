import { show } from "../../base/check.ts";
import { oneOf } from "../../base/kinds.ts";
import { checkNames, createNameCheck, NO_OPTIONS, type OptionTable, readOptions } from "../../base/options.ts";
import { copyPose, createPose, mixPoses, type Pose } from "../../base/pose.ts";
import { padBox } from "../../base/vector.ts";
import { createMesh, findPose, MESH_OPTIONS, type Mesh, type MeshOptions } from "../../collision/mesh.ts";
import { poseMesh } from "../../collision/scene.ts";
import { checkHandle } from "../handles.ts";
import { claimKey } from "../level/keys.ts";
import type { Draft } from "../level/lists.ts";
import { deriveMeshKey } from "../level/meshes.ts";
import { findNodeKey, type NodeKeyOption, noteNode } from "../level/node-keys.ts";
import { checkBetweenTicks, checkWorld, type World } from "../world.ts";
import {
  boundTrack,
  createTrack,
  findSweepMargin,
  type KeyframeTrack,
  type PlatformKeyframe,
  type PlatformLoop,
  placeTrack,
  sampleTrack,
} from "./keyframes.ts";
import { findRadius, giveMotion, IDENTITY, insertMesh, mergePose, nameMesh, POSE } from "./motion.ts";
import { cancelTweens, findMovable, findMovedPose, makeMovable, schedulePose } from "./moved.ts";
import { findEntry, isTeleportAt } from "./pose-log.ts";
import { addScriptedPlatform, createScriptedPlatform } from "./scripted.ts";
import { type Moment, sampleSpan } from "./timeline.ts";
import { findTween } from "./tween.ts";

/** A mesh, and either `poseAt` or `keyframes`. The poses that they give are measured from `position` and `rotation`. */
export interface PlatformOptions extends MeshOptions, NodeKeyOption {
  /**
   * Writes the pose at a time into `pose`, which arrives as no move and no turn, or returns `{ position, rotation }`.
   * It must depend on `seconds` alone: it is also asked about the past, and about moments between ticks.
   */
  poseAt?(seconds: number, pose: Pose): void;
  /** Poses to blend between, at an even speed. */
  keyframes?: readonly PlatformKeyframe[];
  /** What follows the last keyframe. Default true, which starts again. */
  loop?: PlatformLoop;
}

/** What `moveMesh` takes. */
export interface MoveMeshOptions {
  /** It appears there, and neither carries nor pushes anyone on the way. Default false. */
  teleport?: boolean;
}

/** Either does what these would. */
const ROUTE = { aka: "waypoints|path|points|keys|frames|animation" };

/** Besides those of a mesh. */
export const PLATFORM_OPTIONS = {
  keyframes: ROUTE,
  poseAt: ROUTE,
  fromNode: {},
  loop: { default: true, check: oneOf(true, false, "pingPong"), aka: "repeat|looping|loopMode|wrapMode|pingPong|yoyo" },
} satisfies OptionTable<Omit<PlatformOptions, keyof MeshOptions>>;

const checkPoseNames = /* @__PURE__ */ createNameCheck(POSE);
const checkMoveNames = /* @__PURE__ */ createNameCheck({
  teleport: { aka: "snap|warp|instant|immediate" },
} satisfies OptionTable<MoveMeshOptions>);

const target = createPose();

const tracks: WeakMap<Mesh, KeyframeTrack> = /* @__PURE__ */ new WeakMap();

/** Undefined for any mesh but a platform with keyframes. */
export function findTrack(mesh: Mesh): KeyframeTrack | undefined {
  return tracks.get(mesh);
}

/** Returns the pose at 0 seconds. */
export function followTrack({ tickRate }: World, mesh: Mesh, track: KeyframeTrack): Pose {
  tracks.set(mesh, track);
  const sample = (moment: Moment, out: Pose): void => sampleTrack(out, track, moment);
  const timeline = { sample, tickRate, radius: findRadius(mesh) };
  const { motion } = giveMotion(mesh, boundTrack(mesh, track), (tick) => sampleSpan(motion, timeline, tick, motion));
  padBox(mesh.reach, mesh.reach, findSweepMargin(mesh, track));
  const first = createPose();
  sample({ seconds: 0 }, first);
  return first;
}

export interface PreparedPlatform extends Draft<Mesh> {
  /** Call it once the mesh has claimed its key. It cannot fail. */
  readonly add: () => Mesh;
}

/** Checks and builds a platform without touching the world. */
export function preparePlatform(caller: string, world: World, options: PlatformOptions): PreparedPlatform {
  const { poseAt, keyframes, loop } = readOptions(caller, options, PLATFORM_OPTIONS);
  const name = options.name ? `${caller}: platform ${show(options.name)}` : caller;
  if (keyframes ? poseAt !== undefined : typeof poseAt !== "function") {
    throw new TypeError(
      `${name}: give either a function poseAt(seconds, pose) or keyframes. ` +
        "For a mesh that game code moves, use addMovingMesh.",
    );
  }
  const mesh = createMesh(name, options);
  const label = mesh.name || mesh.key ? `Platform ${nameMesh(mesh)}` : "A platform";
  const scripted = poseAt && createScriptedPlatform(label, world, mesh, poseAt.bind(options));
  const first =
    scripted?.first ?? followTrack(world, mesh, placeTrack(createTrack(name, keyframes ?? [], loop), mesh.pose));
  const add = (): Mesh => {
    if (scripted) addScriptedPlatform(world, scripted);
    insertMesh(world, mesh);
    return noteNode(mesh, options);
  };
  return {
    caller,
    item: mesh,
    deriveKey: () =>
      findNodeKey(options, first.position) ??
      deriveMeshKey(mesh, first, scripted?.describeRoute?.() ?? findTrack(mesh)),
    add,
  };
}

/** Adds a mesh whose pose follows from the time, so that it rewinds and costs no network bytes. `removeMesh` removes it. */
export function addPlatform(world: World, options: PlatformOptions): Mesh {
  checkBetweenTicks("addPlatform", world);
  const { item, deriveKey, add } = preparePlatform("addPlatform", world, options);
  claimKey("addPlatform", item, deriveKey, world.meshes, world.keyRepeats);
  return add();
}

/** Adds a mesh that game code moves with `moveMesh`, such as a door. Its pose is saved with the world. */
export function addMovingMesh(world: World, options: MeshOptions): Mesh {
  checkBetweenTicks("addMovingMesh", world);
  checkNames("addMovingMesh", options, { ...MESH_OPTIONS, ...POSE });
  const mesh = createMesh("addMovingMesh", options);
  const first = mesh.pose ?? createPose();
  claimKey("addMovingMesh", mesh, () => deriveMeshKey(mesh, first), world.meshes, world.keyRepeats);
  makeMovable(world, mesh, first);
  insertMesh(world, mesh);
  return mesh;
}

/** Sends a mesh to a pose over the next tick, carrying and pushing characters. What is left out stays as last given. It ends any tween. */
export function moveMesh(world: World, mesh: Mesh, pose: Partial<Pose>, options: MoveMeshOptions = NO_OPTIONS): void {
  checkBetweenTicks("moveMesh", world);
  const { scene } = world;
  const moved = findMovable("moveMesh", world, mesh);
  checkPoseNames(moved.label, pose);
  checkMoveNames("moveMesh", options);
  const tick = scene.tick + 1;
  const latest = findTween(moved.tweens, tick) ? findMovedPose(moved, scene.tick) : findEntry(moved.log, tick);
  mergePose(moved.label, copyPose(target, latest), pose);
  cancelTweens(world, moved);
  schedulePose(scene, moved, tick, target, options.teleport || isTeleportAt(moved.log, tick));
}

/** Where to draw a mesh: between its last two ticks, in step with `getDrawPose`. Pass `out` to allocate nothing. */
export function getMeshPose(world: World, mesh: Mesh, out: Pose = createPose()): Pose {
  checkWorld("getMeshPose", world);
  checkHandle("getMeshPose", mesh, "shape", "a mesh, as from addPlatform");
  const { motion } = mesh;
  const { blend } = world.clock;
  poseMesh(world.scene, mesh);
  if (!motion || blend === 1) return copyPose(out, findPose(mesh) ?? IDENTITY);
  return mixPoses(out, motion.from, motion.to, blend);
}
