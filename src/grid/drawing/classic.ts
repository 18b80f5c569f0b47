import type { GridOptions } from "../settings.ts";
import type { FrameCommand, SpriteDescriptor, SpriteTable } from "./sprite-table.ts";

const TICK = 0.048;
const SIDES = ["Down", "Up", "Left", "Right"];
/** Poses of the walking loop, a tick each. Pose 0 is the standing frame. */
const CADENCE = [1, 2, 1, 0, 3, 4, 3, 0];

function loop(frames: number[], ticks: number): FrameCommand[] {
  return [...frames.map((frame) => ({ frame, ticks })), { jump: 0 }];
}

function createSprites(): SpriteTable {
  const scripts: Record<string, FrameCommand[]> = { still: [{ frame: 0 }], flicker: loop([0, 1, 2, 3], 2) };
  SIDES.forEach((side, index) => {
    scripts[`stand${side}`] = [{ frame: index }];
    scripts[`walk${side}`] = loop(
      CADENCE.map((pose) => (pose === 0 ? index : 3 + 4 * index + pose)),
      1,
    );
  });
  const states = ["stand", "walk"].flatMap((action) => SIDES.map((side) => action + side));
  const descriptors: SpriteDescriptor[] = [
    ...[0x11, 0x14, 0x17].map((sheet): SpriteDescriptor => ({ kind: "walker", sheets: [sheet], states })),
    { kind: "effect", sheets: [0x20, 0x21] },
    ...[0x22, 0x23, 0x24].map((sheet): SpriteDescriptor => ({ kind: "effect", sheets: [sheet], script: "flicker" })),
    ...[0x30, 0x31, 0x32, 0x33, 0x34].map(
      (sheet): SpriteDescriptor => ({ kind: "object", sheets: [sheet], script: "still" }),
    ),
  ];
  return { frameWidth: 48, frameHeight: 64, columns: 5, scripts, descriptors };
}

/** Settings for a brisk 1990s RPG: 48 ms ticks and steps, a party of three, and a sample sprite table. */
export const classic: Readonly<GridOptions & { sprites: SpriteTable }> = {
  tickTime: TICK,
  fixedTicks: true,
  catchUp: 0.24,
  stepTime: TICK,
  minStepTime: TICK,
  maxStepTime: 0.3,
  partySpacing: 3,
  maxPartySize: 3,
  progress: "quantised",
  tileSize: { width: 16, height: 16 },
  bias: { x: 24, y: 8 },
  sprites: /* @__PURE__ */ createSprites(),
};
