// Where a piece may go. The server decides by these, and the page uses them to colour its preview.
import { addMesh, type Character, createWorld, overlapCapsule, removeMesh, type Vec3, type World } from "surefoot";
import { describePiece, type PieceKind, type Placing } from "./pieces.ts";

/** Metres from a builder's feet to the middle of a piece. */
export const REACH = 20;
/** The space that is kept free where players start. */
const START_ROOM = { radius: 0.8, height: 2.2 };
/** Metres by which a piece may graze a body, so that a floor can be laid at someone's feet. */
const GRAZE = 0.05;

export interface Surroundings {
  readonly world: World;
  readonly builder: Character;
  readonly start: Readonly<Vec3>;
}

/** Holds a piece by itself, to test bodies against. */
const bench = createWorld();

export function isInReach({ state: { position } }: Character, { x, y, z }: Readonly<Vec3>): boolean {
  return Math.hypot(x - position.x, y - position.y, z - position.z) <= REACH;
}

/** Why a piece cannot go there, or null if it can. */
export function findObjection(
  { world, builder, start }: Surroundings,
  kind: PieceKind,
  placing: Placing,
): string | null {
  if (!isInReach(builder, placing.position)) return "That is too far away.";
  const mesh = addMesh(bench, { ...describePiece(kind, placing), key: "trial" });
  const meets = (feet: Readonly<Vec3>, { radius, height }: typeof START_ROOM): boolean =>
    (overlapCapsule(bench, feet, { radius, height: Math.max(height, 2 * radius) })?.depth ?? 0) > GRAZE;
  const isTaken = world.characters.some(({ state, settings }) =>
    meets(state.position, { radius: settings.radius, height: state.height }),
  );
  const isAtStart = meets(start, START_ROOM);
  removeMesh(bench, mesh);
  if (isTaken) return "Someone is in the way.";
  return isAtStart ? "The start must stay clear." : null;
}
