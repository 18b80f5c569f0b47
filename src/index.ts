export type { Pose, Quat } from "./base/pose.ts";
export { nextRandom, type Random } from "./base/random.ts";
export { atan2, cos, sin, wrapAngle } from "./base/trig.ts";
export type { Box, Vec3 } from "./base/vector.ts";
export type { Cell, CellOptions } from "./cells/cell.ts";
export type { Portal, PortalOptions } from "./cells/portal.ts";
export type { Character, CharacterInput, CharacterState, Support } from "./character/character.ts";
export type { DrawPose } from "./character/draw.ts";
export type { EventTypes, WorldEvent } from "./character/events.ts";
export { defineFeature } from "./character/features/equip.ts";
export type { ButtonBinding, Cue } from "./character/features/feature.ts";
export {
  type Feature,
  type FeatureDefinition,
  getFeatureState,
  type Step,
  wasPressed,
} from "./character/features/feature.ts";
export type { Handhold } from "./character/features/handhold.ts";
export type { Crawl, LinkOffer, LinkProgress, LinkReach } from "./character/features/links.ts";
export { getModeTraits, type ModeTraits, setMode } from "./character/features/modes.ts";
export type { Timing } from "./character/features/timing.ts";
export { type CharacterSettings, DEFAULT_SETTINGS } from "./character/settings.ts";
export { emitEvent, findCharacter, type Stage } from "./character/stage.ts";
export { findMeshPart, type Mesh, type MeshOptions } from "./collision/mesh.ts";
export type { Shape, ShapeKind } from "./collision/shape.ts";
export { createShape, describeShape, listShapeBuffers } from "./collision/shapes/create.ts";
export type { HeightfieldOptions, ShapeOptions } from "./collision/shapes/options.ts";
export type { Triangles } from "./collision/soup.ts";
export type { MeshPart, Surface } from "./collision/surface.ts";
export {
  applyImpulse,
  type CharacterOptions,
  configureCharacter,
  removeCharacter,
  setCharacterUp,
  spawnCharacter,
  teleportCharacter,
} from "./world/characters.ts";
export type { Crate, CrateOptions, CrateSettings, CrateState } from "./world/crates/crate.ts";
export {
  applyCrateImpulse,
  findCrate,
  getCrateDrawPose,
  listCrates,
  removeCrate,
  spawnCrate,
  teleportCrate,
} from "./world/crates/crates.ts";
export { addFeature, removeFeature } from "./world/features.ts";
export { advanceWorld } from "./world/frame.ts";
export { attachCharacter, detachCharacter, freezeCharacter, unfreezeCharacter } from "./world/holds.ts";
export { type CharacterHit, getDrawPose, getSurface, listHits } from "./world/inspect.ts";
export { findLevelItem } from "./world/level/find.ts";
export { type AddedLevel, addLevel, type LevelContents, removeLevel } from "./world/level/level.ts";
export { addMesh, findMesh, removeMesh } from "./world/meshes.ts";
export type { PlatformKeyframe } from "./world/moving/keyframes.ts";
export { addMovingMesh, addPlatform, getMeshPose, moveMesh, type PlatformOptions } from "./world/moving/platforms.ts";
export { tweenMesh } from "./world/moving/tween-mesh.ts";
export { configureProbes, type ProbeRecord, readProbes } from "./world/probes/probes.ts";
export { formatProbeRecord } from "./world/probes/text.ts";
export { launchProjectile } from "./world/projectiles/launch.ts";
export type { Projectile, ProjectileOptions } from "./world/projectiles/projectile.ts";
export {
  getProjectileDrawPosition,
  listProjectiles,
  removeProjectile,
  spawnProjectile,
} from "./world/projectiles/projectiles.ts";
export {
  castBoxAll,
  castCapsuleAll,
  castRayAll,
  castSphereAll,
  overlapCapsuleAll,
  overlapSphereAll,
} from "./world/queries/all.ts";
export {
  castBox,
  castCapsule,
  castRay,
  castSphere,
  findFloor,
  overlapCapsule,
  overlapSphere,
} from "./world/queries/first.ts";
export type { QueryOptions } from "./world/queries/options.ts";
export type { CastHit, Overlap, QueryContact } from "./world/queries/results.ts";
export { isLoaded, isWaiting, markLoaded, markUnloaded, type RegionBounds } from "./world/regions/regions.ts";
export {
  type AddedCells,
  addCells,
  findCell,
  getCells,
  getPortals,
  removeCells,
  setPortalOpen,
} from "./world/rooms/cells.ts";
export { findCameraCell, findVisibleCells } from "./world/rooms/view.ts";
export type { MissingItem } from "./world/snapshot/keys.ts";
export {
  hashWorld,
  restoreCharacter,
  restoreWorld,
  type SavedCharacter,
  saveCharacter,
  saveWorld,
} from "./world/snapshot/snapshot.ts";
export type { RestoreOptions } from "./world/snapshot/tuning.ts";
export { onBeforeTick, stepCharacter, stepWorld } from "./world/tick.ts";
export { findGravity } from "./world/volumes/gravity.ts";
export {
  addGravityField,
  type GravityField,
  type GravityFieldOptions,
  listGravityFields,
  removeGravityField,
} from "./world/volumes/gravity-fields.ts";
export { addLadder, findLadder, type Ladder, listLadders, removeLadder } from "./world/volumes/ladders.ts";
export { addSeat, listSeats, removeSeat, type Seat, type SeatOptions } from "./world/volumes/seats.ts";
export {
  addTrigger,
  isInTrigger,
  listTriggers,
  removeTrigger,
  type Trigger,
  type TriggerOptions,
} from "./world/volumes/triggers.ts";
export type { Volume } from "./world/volumes/volume.ts";
export { addWater, findWater, getWaterLevel, listWater, removeWater, type Water } from "./world/volumes/water.ts";
export { addWind, findWind, listWinds, removeWind, type Wind, type WindOptions } from "./world/volumes/wind.ts";
export {
  addZipLine,
  findZipLine,
  listZipLines,
  removeZipLine,
  type ZipLine,
  type ZipLineOptions,
} from "./world/volumes/zip-lines.ts";
export { createWorld, type World, type WorldOptions } from "./world/world.ts";
