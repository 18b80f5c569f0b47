// On a straight stretch an NPC's input hardly changes from tick to tick, so it is worked out only every few centimetres.
import type { Crowd, Npc } from "../npc.ts";

/** Radii that it goes on one input. `keepOnMesh` starts to act further than this from an edge, so none is crossed. */
const STRIDE = 0.3;
/** Radii, besides the distance that it needs to stop, from a corner or its goal within which it steers every tick. */
const CAUTION = 2;

/** Notes for how many ticks the input that has just been written will do. */
export function beginCruise({ world }: Crowd, { character, settings, state }: Npc): void {
  const { corridor, cruise, leg } = state;
  const { position, support } = character.state;
  cruise.ticks = 0;
  if (corridor.status !== "walking" || leg.isQueuing || support !== "ground") return;
  const { radius } = character.settings;
  const speed = Math.max(character.state.speed, leg.gait === "run" ? settings.runSpeed : settings.walkSpeed);
  const x = corridor.aim.x - position.x;
  const z = corridor.aim.z - position.z;
  const left = Math.sqrt(x * x + z * z) - (corridor.aimKind === "end" ? leg.within : 0);
  if (left < CAUTION * radius + (speed * speed) / corridor.acceleration) return;
  cruise.ticks = Math.min((STRIDE * radius * world.tickRate) / speed, corridor.ticksLeft) | 0;
  cruise.x = character.input.move.x;
  cruise.z = character.input.move.z;
}

/** Writes the input that was noted, and returns true, unless it has run out or the path has changed. */
export function keepCruising({ character: { input }, state: { corridor, cruise } }: Npc): boolean {
  if (cruise.ticks === 0 || corridor.status !== "walking" || corridor.ticksLeft <= 1) return false;
  cruise.ticks--;
  corridor.ticksLeft--;
  input.move.x = cruise.x;
  input.move.y = 0;
  input.move.z = cruise.z;
  input.jump = false;
  return true;
}
