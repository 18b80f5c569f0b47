// Gives Rapier copies of the world's own meshes, so that its bodies do not fall through them. A mesh is copied only
// once a body comes near a part of it that Rapier lacks, so a game that gave Rapier the same level gets nothing added.
import type * as Rapier from "@dimforge/rapier3d-compat";
import type { Mesh } from "../../../collision/mesh.ts";
import { poseMesh } from "../../../collision/scene.ts";
import { MAX_FRAME } from "../../../world/clock.ts";
import type { World } from "../../../world/world.ts";
import { type Changes, listDynamicBodies } from "../changes.ts";
import { isAlive } from "../stepping.ts";
import { type Copy, createCopy, moveCopy, removeCopy } from "./copy.ts";
import { isMarkedAsCopy } from "./descriptions.ts";
import { type Survey, type SurveySource, surveyBody } from "./survey.ts";

export interface Copies extends SurveySource {
  readonly byMesh: Map<Mesh, Copy>;
  readonly colliders: Set<Rapier.Collider>;
  readonly changes: Changes;
  /** The last step went without a survey, for the sake of new colliders, which Rapier's queries miss until a step. */
  hasWaited: boolean;
  /** The world's tick at the last step, and the seconds by which Rapier has been stepped during it. */
  tick: number;
  seconds: number;
}

export function createCopies(world: World, changes: Changes, mirrored: Copies["mirrored"], layers: number): Copies {
  const { physics } = changes;
  // A Rapier world that was restored from a snapshot has the copies of that time.
  for (const collider of physics.colliders.getAll()) if (isMarkedAsCopy(collider)) removeCopy(physics, collider);
  const known = { byMesh: new Map(), colliders: new Set<Rapier.Collider>(), changes };
  return { world, physics, mirrored, layers, ...known, hasWaited: false, tick: -1, seconds: 0 };
}

export function dropCopies(copies: Copies): void {
  for (const mesh of copies.byMesh.keys()) dropCopy(copies, mesh);
}

function dropCopy({ physics, byMesh, colliders }: Copies, mesh: Mesh): void {
  const collider = byMesh.get(mesh)?.collider;
  byMesh.delete(mesh);
  if (!collider) return;
  colliders.delete(collider);
  removeCopy(physics, collider);
}

/** Call it before each of Rapier's steps. */
export function updateCopies(copies: Copies): void {
  const { world, physics, mirrored, layers, byMesh } = copies;
  for (const [mesh, { collider }] of byMesh) {
    if (world.meshes.get(mesh.id) !== mesh || (collider && !isAlive(physics, collider))) dropCopy(copies, mesh);
  }
  if (layers === 0 || world.meshes.size === mirrored.size) return;
  copies.hasWaited = hasNewScenery(copies) && !copies.hasWaited;
  if (!copies.hasWaited) applySurvey(copies, surveyBodies(copies));
  moveCopies(copies);
}

/** Whether the game has made a collider since the last step that could stand for a mesh. */
function hasNewScenery({ physics, colliders, changes }: Copies): boolean {
  return [...changes.made].some(
    (it) => isAlive(physics, it) && !colliders.has(it) && !it.parent()?.isDynamic() && !it.isSensor(),
  );
}

function surveyBodies(copies: Copies): Survey {
  const { world, physics, mirrored, byMesh } = copies;
  const survey: Survey = { wanted: new Map(), unwanted: new Set(), outdated: new Set() };
  const sleepers: Rapier.RigidBody[] = [];
  physics.propagateModifiedBodyPositionsToColliders();
  for (const body of listDynamicBodies(copies.changes)) {
    if (body.isSleeping()) sleepers.push(body);
    else surveyBody(survey, copies, body, ["still", "moving"]);
  }
  // A sleeper matters only if something may run into it, or what it lies on is about to be taken away.
  const hasMovers = world.scene.moving.items.some(({ id }) => !mirrored.has(id));
  const isAtRisk = [...survey.unwanted].some(
    (mesh) => !survey.wanted.has(mesh) && byMesh.get(mesh)?.collider?.isEnabled(),
  );
  if (isAtRisk || hasMovers) {
    for (const body of sleepers) surveyBody(survey, copies, body, isAtRisk ? ["still", "moving"] : ["moving"]);
  }
  return survey;
}

function applySurvey(copies: Copies, { wanted, unwanted, outdated }: Survey): void {
  const { byMesh, colliders } = copies;
  for (const mesh of unwanted) if (!wanted.has(mesh)) setEnabled(byMesh.get(mesh), false);
  for (const [mesh, sample] of wanted) {
    if (outdated.has(mesh)) dropCopy(copies, mesh);
    const copy = byMesh.get(mesh) ?? createCopy(copies, mesh, sample);
    byMesh.set(mesh, copy);
    if (copy.collider) colliders.add(copy.collider);
    setEnabled(copy, true);
  }
}

function setEnabled(copy: Copy | undefined, isEnabled: boolean): void {
  if (copy?.collider && copy.collider.isEnabled() !== isEnabled) copy.collider.setEnabled(isEnabled);
}

/** A copy runs on through all of Rapier's steps in a tick, but stops if the world has been paused. */
function moveCopies(copies: Copies): void {
  const { world, physics, byMesh } = copies;
  if (copies.tick !== world.tick) copies.seconds = 0;
  const isPaused = copies.seconds > Math.max(MAX_FRAME, 1 / world.tickRate);
  for (const [mesh, copy] of byMesh) {
    if (!mesh.motion) continue;
    poseMesh(world.scene, mesh);
    const { from, to } = mesh.motion;
    moveCopy(copy, isPaused ? to : from, to, world.tickRate);
  }
  copies.tick = world.tick;
  copies.seconds += physics.timestep;
}
