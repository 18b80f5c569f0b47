// A character's state, field by field. These do what layout.ts does for any record, several times as fast, since V8 reads
// a field by its name far faster than by a key. state.test.ts fails if a field is missing here, or out of order.

import { isSameValue, readValues, type Value, writeValues } from "../../base/layout.ts";
import { isSameVec3, type Vec3 } from "../../base/vector.ts";
import type { CharacterState, Hold, Support } from "../../character/character.ts";

/** As `readValues`. */
export function listState(state: CharacterState): Value[] {
  const { position, velocity, up, groundNormal, groundVelocity, ownUp, launch, anchor } = state;
  // biome-ignore format: a line for each number would hide the order
  const values = [
    position.x, position.y, position.z, velocity.x, velocity.y, velocity.z, up.x, up.y, up.z, state.yaw,
    state.height, state.support, state.cell, state.mode, state.hold, state.speed, state.smoothSpeed,
    groundNormal.x, groundNormal.y, groundNormal.z, groundVelocity.x, groundVelocity.y, groundVelocity.z,
    state.groundMesh, state.groundTriangle, state.groundCharacter, state.driver, state.carrier,
    ownUp.x, ownUp.y, ownUp.z, state.fieldGravity, state.tiltsWithSeat, state.seatYaw, state.walls.slice(),
    state.contactDrop, state.onEdge, state.buttons, state.coyoteTime, state.jumpBufferTime, state.stunTime,
    state.isJumping, state.isSteering, launch.x, launch.y, launch.z, state.steeredSpeed, state.peakY, state.fallTime,
    state.heightOwed, state.wantedRadius, state.wedgedTicks, anchor.x, anchor.y, anchor.z, state.anchorMesh,
    state.hasFallenOut, state.crushedBy, state.pressedBy, state.teleports, state.triggers.slice(),
  ];
  return readValues(values, state.features);
}

export function writeVec3(out: Vec3, values: readonly Value[], at: number): number {
  out.x = values[at] as number;
  out.y = values[at + 1] as number;
  out.z = values[at + 2] as number;
  return at + 3;
}

/** As `writeValues`. */
export function writeState(state: CharacterState, values: readonly Value[]): number {
  let at = 0;
  at = writeVec3(state.position, values, at);
  at = writeVec3(state.velocity, values, at);
  at = writeVec3(state.up, values, at);
  state.yaw = values[at++] as number;
  state.height = values[at++] as number;
  state.support = values[at++] as Support;
  state.cell = values[at++] as string | null;
  state.mode = values[at++] as string;
  state.hold = values[at++] as Hold;
  state.speed = values[at++] as number;
  state.smoothSpeed = values[at++] as number;
  at = writeVec3(state.groundNormal, values, at);
  at = writeVec3(state.groundVelocity, values, at);
  state.groundMesh = values[at++] as number;
  state.groundTriangle = values[at++] as number;
  state.groundCharacter = values[at++] as number;
  state.driver = values[at++] as number;
  state.carrier = values[at++] as number;
  at = writeVec3(state.ownUp, values, at);
  state.fieldGravity = values[at++] as number;
  state.tiltsWithSeat = values[at++] as boolean;
  state.seatYaw = values[at++] as number;
  state.walls = (values[at++] as number[]).slice();
  state.contactDrop = values[at++] as number;
  state.onEdge = values[at++] as boolean;
  state.buttons = values[at++] as number;
  state.coyoteTime = values[at++] as number;
  state.jumpBufferTime = values[at++] as number;
  state.stunTime = values[at++] as number;
  state.isJumping = values[at++] as boolean;
  state.isSteering = values[at++] as boolean;
  at = writeVec3(state.launch, values, at);
  state.steeredSpeed = values[at++] as number;
  state.peakY = values[at++] as number;
  state.fallTime = values[at++] as number;
  state.heightOwed = values[at++] as number;
  state.wantedRadius = values[at++] as number;
  state.wedgedTicks = values[at++] as number;
  at = writeVec3(state.anchor, values, at);
  state.anchorMesh = values[at++] as number;
  state.hasFallenOut = values[at++] as boolean;
  state.crushedBy = values[at++] as number;
  state.pressedBy = values[at++] as number;
  state.teleports = values[at++] as number;
  state.triggers = (values[at++] as number[]).slice();
  return writeValues(state.features, values, at);
}

/** Whether two states are the same in all but their features. */
export function isSameBody(a: CharacterState, b: CharacterState): boolean {
  return (
    isSameVec3(a.position, b.position) &&
    isSameVec3(a.velocity, b.velocity) &&
    isSameVec3(a.up, b.up) &&
    a.yaw === b.yaw &&
    a.height === b.height &&
    a.support === b.support &&
    a.cell === b.cell &&
    a.mode === b.mode &&
    a.hold === b.hold &&
    a.speed === b.speed &&
    a.smoothSpeed === b.smoothSpeed &&
    isSameVec3(a.groundNormal, b.groundNormal) &&
    isSameVec3(a.groundVelocity, b.groundVelocity) &&
    a.groundMesh === b.groundMesh &&
    a.groundTriangle === b.groundTriangle &&
    a.groundCharacter === b.groundCharacter &&
    a.driver === b.driver &&
    a.carrier === b.carrier &&
    isSameVec3(a.ownUp, b.ownUp) &&
    a.fieldGravity === b.fieldGravity &&
    a.tiltsWithSeat === b.tiltsWithSeat &&
    a.seatYaw === b.seatYaw &&
    isSameValue(a.walls, b.walls) &&
    a.contactDrop === b.contactDrop &&
    a.onEdge === b.onEdge &&
    a.buttons === b.buttons &&
    a.coyoteTime === b.coyoteTime &&
    a.jumpBufferTime === b.jumpBufferTime &&
    a.stunTime === b.stunTime &&
    a.isJumping === b.isJumping &&
    a.isSteering === b.isSteering &&
    isSameVec3(a.launch, b.launch) &&
    a.steeredSpeed === b.steeredSpeed &&
    a.peakY === b.peakY &&
    a.fallTime === b.fallTime &&
    a.heightOwed === b.heightOwed &&
    a.wantedRadius === b.wantedRadius &&
    a.wedgedTicks === b.wedgedTicks &&
    isSameVec3(a.anchor, b.anchor) &&
    a.anchorMesh === b.anchorMesh &&
    a.hasFallenOut === b.hasFallenOut &&
    a.crushedBy === b.crushedBy &&
    a.pressedBy === b.pressedBy &&
    a.teleports === b.teleports &&
    isSameValue(a.triggers, b.triggers)
  );
}
