import { HEADING, type Heading, headingOf, InputBit, toMapHeading } from "./directions.ts";
import { cellAt } from "./maps/terrain.ts";
import { tryPush } from "./push.ts";
import { forcedHeading, obstaclesFor, resolveStep } from "./rules.ts";
import { bump, probe, takeStep } from "./step.ts";
import type { Grid, Walker } from "./types.ts";

export const INPUT_MASK = InputBit.left | InputBit.right | InputBit.up | InputBit.down;
const STILL = { x: 0, y: 0 };

export function readInput({ input, state }: Walker): void {
  const held = (input | state.tapped) & INPUT_MASK;
  state.pressed = held & ~state.held;
  state.held = held;
  state.tapped = 0;
}

function headingOfKeys(held: number): Heading | undefined {
  const x = (held & InputBit.right ? 1 : 0) - (held & InputBit.left ? 1 : 0);
  const y = (held & InputBit.down ? 1 : 0) - (held & InputBit.up ? 1 : 0);
  return headingOf(x, y);
}

/** The held keys along the map's axes. With no diagonals, one key alone falls between two axes, and keeps its own. */
function turnKeys({ state, settings, floor }: Walker): number {
  const onScreen = headingOfKeys(state.held);
  if (!onScreen || !floor.area.isometric) return state.held;
  const onMap = toMapHeading(onScreen);
  return onMap.index < settings.directions ? onMap.input : state.held;
}

/** Takes the step that the held keys ask for, if there is one. */
export function steer(grid: Grid, walker: Walker): void {
  const { state, settings } = walker;
  const held = grid.settings.axes === "screen" ? turnKeys(walker) : state.held;
  const { x, y } = headingOfKeys(held) ?? STILL;
  const across = headingOf(x, 0);
  const along = headingOf(0, y);
  const resumed = across?.name === state.wanted ? across : undefined;
  const first = settings.directions === 8 ? headingOf(x, y) : (resumed ?? along ?? across);
  state.wanted = null;
  if (!first) {
    state.pushing = null;
    return;
  }
  if (tryStep(grid, walker, first) || tryPush(grid, walker, first)) return;

  const { blocker } = grid.landing;
  if (settings.wallSlide && !blocker) {
    if (along && along !== first && tryStep(grid, walker, along)) return;
    if (across && across !== first && tryStep(grid, walker, across)) return;
    if (!(along && across) && sidestep(grid, walker, first)) return;
  }
  bump(grid, walker, first, blocker);
}

function tryStep(grid: Grid, walker: Walker, heading: Heading): boolean {
  if (!probe(grid, walker, heading)) return false;
  takeStep(grid, walker, heading);
  return true;
}

function sidestep(grid: Grid, walker: Walker, wanted: Heading): boolean {
  return wanted.x === 0
    ? stepRound(grid, walker, wanted, HEADING.left) || stepRound(grid, walker, wanted, HEADING.right)
    : stepRound(grid, walker, wanted, HEADING.up) || stepRound(grid, walker, wanted, HEADING.down);
}

function stepRound(grid: Grid, walker: Walker, wanted: Heading, side: Heading): boolean {
  const { landing } = grid;
  if (!probe(grid, walker, side) || carriesOff(grid, walker, side)) return false;
  if (!resolveStep(grid, walker, landing.floor, landing.x, landing.y, wanted, obstaclesFor(grid, walker))) return false;
  tryStep(grid, walker, side);
  walker.state.wanted = wanted.name;
  return true;
}

/** Whether the step that `probe` has just allowed leads on by a hop, a warp or a slide. Nobody is nudged into those. */
function carriesOff(grid: Grid, walker: Walker, side: Heading): boolean {
  const { terrain } = grid;
  const { floor, x, y, tiles } = grid.landing;
  const cell = cellAt(terrain, floor, x, y);
  if (tiles > 1 || terrain.warps.has(cell)) return true;
  const onward = walker.settings.ignoresTiles ? undefined : forcedHeading(terrain.flags[cell], side);
  if (!onward) return false;
  const slides = resolveStep(grid, walker, floor, x, y, onward, obstaclesFor(grid, walker));
  probe(grid, walker, side); // Looking ahead has moved `landing`.
  return slides;
}
