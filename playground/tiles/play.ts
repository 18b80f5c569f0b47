import { advanceGrid, configureWalker, type GridEvent, stopWalker, turnWalker } from "surefoot/grid";
import { showNotice } from "../ui/notice.ts";
import type { Input } from "./input.ts";
import type { Look } from "./people.ts";
import { PARTY_TILES_PER_SECOND, type Scene } from "./scene.ts";
import type { View } from "./view.ts";

/** The page's state. It is `tiles` in the browser's console. */
export interface Play {
  scene: Scene;
  view: View;
  input: Input;
  directions: 4 | 8;
}

const RUN_FACTOR = 2;

export function advancePlay({ scene, input, directions }: Play, seconds: number): void {
  const { grid, leader } = scene;
  const held = input.read();
  const stepTime = 1 / (PARTY_TILES_PER_SECOND * (input.isRunning ? RUN_FACTOR : 1));
  if (stepTime !== leader.settings.stepTime || directions !== leader.settings.directions) {
    configureWalker(grid, leader, { stepTime, directions });
  }
  if (held !== 0 && leader.state.order) stopWalker(grid, leader);
  leader.input = held;
  advanceGrid(grid, seconds);
  for (const event of grid.events) if (event.walker === leader) react(scene, event);
}

function react({ grid }: Scene, event: GridEvent): void {
  if (event.type === "finished" && event.result === "tooFar") showNotice("That is too far to find a way.");
  if (event.type !== "bumped" || !event.other) return;
  const { says } = event.other.userData as Look;
  turnWalker(grid, event.other, event.walker.state.tile);
  if (says) showNotice(`“${says}”`);
}
