import { type Character, defineFeature, type Seat, type Stage, type Step, wasPressed } from "../index.ts";
import { enterMode, getSeatById, holdInSeat, leaveMode, leaveSeat, listSeatsInReach } from "../kit/index.ts";

/** What `sit` remembers. */
interface SitState {
  /** The id of its seat, or 0. */
  seat: number;
  /** That seat's. */
  clip: string | null;
  /** `state.teleports` as it sat down. If that changes, the game has put it elsewhere. */
  teleports: number;
}

const SIT = "sit";

function readSeatId({ state }: Character): number {
  return state.mode === SIT ? ((state.features[SIT] as SitState | undefined)?.seat ?? 0) : 0;
}

/** The seat that a character is in, or null. It works for remotes too. */
export function getSeat(world: Stage, character: Character): Seat | null {
  return getSeatById(world, readSeatId(character));
}

/** The character that is in a seat, or null. */
export function getSitter(world: Stage, seat: Seat): Character | null {
  return world.characters.find((character) => readSeatId(character) === seat.id) ?? null;
}

function sitDown(step: Step<object, { seatReach: number }>, own: SitState): void {
  const { world, character } = step;
  if (character.state.support !== "ground") return;
  const seat = listSeatsInReach(step, character.settings.seatReach).find((it) => !getSitter(world, it));
  if (!seat || !enterMode(step, SIT)) return;
  Object.assign(own, { seat: seat.id, clip: seat.clip, teleports: character.state.teleports });
  holdInSeat(step, seat);
}

function keepSitting(step: Step, own: SitState, isPressed: boolean): void {
  const { hold, teleports, mode, groundMesh, groundCharacter } = step.character.state;
  const seat = getSeatById(step.world, own.seat);
  const isOnOwnMesh = groundCharacter === 0 && (groundMesh === 0 || groundMesh === seat?.mesh?.id);
  const isSeated = hold === "attached" && teleports === own.teleports && isOnOwnMesh;
  if (isSeated && seat && mode === SIT && !isPressed) {
    holdInSeat(step, seat);
    return;
  }
  if (isSeated) leaveSeat(step, seat);
  Object.assign(own, { seat: 0, clip: null });
  leaveMode(step, SIT);
}

/** A press of `input.sit` takes the nearest free seat in reach, and another leaves it. See `addSeat`. */
export const sit = /* @__PURE__ */ defineFeature({
  name: SIT,
  version: 1,
  modes: { sit: { priority: 60 } },
  input: { sit: false },
  bindings: { sit: { key: "KeyT", padButton: 3, label: "Sit" } },
  settings: {
    /** Metres from its body to a seat's box. */
    seatReach: 0.6,
  },
  aka: { seatReach: ["sitRange", "seatRange", "interactRange"] },
  state: { seat: 0, clip: null, teleports: 0 } as SitState,
  shared: ["seat", "clip"],

  // Only here is the body in step with a seat that rides a mesh.
  finish(step, own): void {
    if (step.isRemote) return;
    const isPressed = wasPressed(step, "sit");
    if (own.seat !== 0 || step.character.state.mode === SIT) keepSitting(step, own, isPressed);
    else if (isPressed) sitDown(step, own);
  },

  remove({ state }, own): void {
    if (own.seat !== 0 && state.teleports === own.teleports && state.hold === "attached") state.hold = "free";
  },

  findCycle: ({ clip }): string | null => clip,
  isIdle: (_, own): boolean => own.seat === 0,
});
