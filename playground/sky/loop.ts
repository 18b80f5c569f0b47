import { configureCharacter, cos, sin, type Vec3, type World, type WorldEvent } from "surefoot";
import {
  addSign,
  addSpawn,
  type Builder,
  beginPart,
  box,
  createPiece,
  type Piece,
  type Point,
} from "../level/builder.ts";
import { PALETTE } from "../level/palette.ts";
import { addBox } from "../level/shapes.ts";
import { stand } from "./stand.ts";

/** Where the track leaves the deck, heading north. */
export const LOOP_FOOT: Vec3 = { x: 58, y: 12, z: -64 };

/** Metres. */
const RADIUS = 6;
const HALF_WIDTH = 2.2;
const THICKNESS = 0.3;
/** Radians between the track and the circle that it winds round, so that it comes down beside where it went up. */
const SKEW = 0.16;
const PLANKS = 48;
const TRIGGER = "wall walking";

/** A corner of the track's cross-section at the start of a plank. A straight walk follows a helix, so the track is one. */
function findCorner(plank: number, side: number, radius: number): Point {
  const angle = (2 * Math.PI * plank) / PLANKS;
  const across = (side * HALF_WIDTH + RADIUS * angle * sin(SKEW)) / cos(SKEW);
  const ahead = radius * sin(angle);
  return [
    across * cos(SKEW) - ahead * sin(SKEW),
    RADIUS - radius * cos(angle),
    -across * sin(SKEW) - ahead * cos(SKEW),
  ];
}

function addTrack(piece: Piece): void {
  const section = [
    [-1, RADIUS],
    [1, RADIUS],
    [1, RADIUS + THICKNESS],
    [-1, RADIUS + THICKNESS],
  ];
  for (let plank = 0; plank < PLANKS; plank++) {
    beginPart(piece, "loop", plank % 4 < 2 ? PALETTE.machine : PALETTE.plaster);
    const first = piece.positions.length / 3;
    for (const end of [plank, plank + 1])
      for (const [side, radius] of section) piece.positions.push(...findCorner(end, side, radius));
    for (let corner = 0; corner < 4; corner++) {
      const [a, b] = [first + corner, first + ((corner + 1) % 4)];
      piece.indices.push(a, b, b + 4, a, b + 4, a + 4);
    }
  }
}

/** A deck with a loop on it, and no field: round here, up follows the ground. */
export function addLoop(builder: Builder): void {
  const { x, y, z } = LOOP_FOOT;
  const piece = createPiece();
  stand(piece, LOOP_FOOT, [0, 1, 0], () => {
    beginPart(piece, "deck", PALETTE.walk);
    addBox(piece, box([-6, 12], [-3, 0], [-16, 16]));
    addTrack(piece);
  });
  builder.meshes.push(piece);
  builder.triggers.push({ name: TRIGGER, ...box([x - 14, x + 20], [y - 10, y + 20], [z - 24, z + 24]) });
  addSpawn(builder, "Loop", [x, y, z + 11]);
  addSign(builder, "Run the loop, or over any edge", [x + 5.5, y + 1.5, z + 4]);
}

/** Lets those who come to the loop walk on walls, until they leave. Call it with each event, where the game is run. */
export function switchWallWalking(world: World, event: WorldEvent): void {
  if ((event.type !== "enterTrigger" && event.type !== "exitTrigger") || event.trigger.name !== TRIGGER) return;
  const { character } = event;
  if (character.isRemoved || !("walksOnWalls" in character.settings)) return;
  configureCharacter(world, character, { walksOnWalls: event.type === "enterTrigger" } as object);
}
