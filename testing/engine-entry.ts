// What each JavaScript engine runs for src/replay/engines.test.ts, which bundles it.

import { addPlatform, createWorld, getMeshPose, type PlatformKeyframe, stepWorld } from "surefoot";
import { verifyCapture } from "surefoot/replay";
import { rewindEveryTick } from "./rewind.ts";

const POSED_TICKS = 300;
const REWOUND_TICKS = 1800;

/** A capture holds its platforms' poses, so the blending of keyframes is compared apart from it. */
export async function judge(capture: string, keyframes: PlatformKeyframe[]): Promise<string> {
  const world = createWorld();
  const platform = addPlatform(world, { positions: [0, 0, 0, 1, 0, 0, 0, 0, 1], keyframes });
  const poses = Array.from({ length: POSED_TICKS }, () => {
    stepWorld(world);
    return getMeshPose(world, platform);
  });
  return JSON.stringify({ verdict: await verifyCapture(capture), poses, rewinding: rewindEveryTick(REWOUND_TICKS) });
}
