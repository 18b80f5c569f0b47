import { refuse } from "../../base/kinds.ts";
import { HEADING } from "../directions.ts";
import { checkWalker } from "../maps/places.ts";
import type { Grid, SpriteState, Walker } from "../types.ts";
import { FRAME_MASK, SHEET_SHIFT, type SpriteTable } from "./sprite-table.ts";

/** 1 to 4 when standing and 5 to 8 when moving, facing down, up, left and right. Diagonals count as sideways. */
export function getStateCode(walker: Walker): number {
  const { state } = walker;
  const { x, index } = HEADING[state.facing];
  const side = x === 0 ? index : (x < 0 ? HEADING.left : HEADING.right).index;
  return side + (state.moving ? 5 : 1);
}

export function createSprite(grid: Grid, walker: Walker): SpriteState | null {
  const { sprites } = grid.settings;
  const { descriptor } = walker.settings;
  if (!sprites || descriptor === null) return null;
  const { sheets, script, states } = sprites.descriptors[descriptor];
  const code = getStateCode(walker);
  const sprite = {
    selector: sheets[0] << SHEET_SHIFT,
    script: script ?? states?.[code - 1] ?? null,
    next: 0,
    timer: 0,
    code,
  };
  // Shows the first frame before any tick has run. The first tick then starts the script properly.
  const preview = { ...sprite };
  runCommands(sprites, preview);
  sprite.selector = preview.selector;
  return sprite;
}

/** Starts a frame script on the next tick. It runs until the state table or another script replaces it. */
export function playFrameScript(grid: Grid, walker: Walker, script: string): void {
  checkWalker("playFrameScript", grid, walker);
  const { sprite } = walker.state;
  if (!sprite) throw new TypeError("playFrameScript: the walker has no sprite. Spawn it with a descriptor.");
  if (!Object.hasOwn(grid.settings.sprites?.scripts ?? {}, script))
    refuse("playFrameScript: script", "the name of a script", script);
  sprite.code = getStateCode(walker);
  startScript(sprite, script);
}

export function tickSprites(grid: Grid): void {
  const table = grid.settings.sprites;
  if (!table) return;
  for (const walker of grid.walkers) {
    const { sprite } = walker.state;
    if (!sprite) continue;
    const { states } = table.descriptors[walker.settings.descriptor as number];
    const code = states ? getStateCode(walker) : sprite.code;
    if (states && code !== sprite.code) startScript(sprite, states[code - 1]);
    sprite.code = code;
    if (sprite.timer > 0) sprite.timer--;
    if (sprite.timer === 0) runCommands(table, sprite);
  }
}

function startScript(sprite: SpriteState, script: string): void {
  sprite.script = script;
  sprite.next = 0;
  sprite.timer = 0;
}

function runCommands({ scripts }: SpriteTable, sprite: SpriteState): void {
  while (sprite.script !== null && sprite.timer === 0 && sprite.next < scripts[sprite.script].length) {
    const command = scripts[sprite.script][sprite.next++];
    if ("jump" in command) sprite.next = command.jump;
    else if ("script" in command) startScript(sprite, command.script);
    else if ("byState" in command) startScript(sprite, command.byState[sprite.code - 1]);
    else {
      if ("selector" in command) sprite.selector = command.selector;
      else if ("frame" in command) sprite.selector = (sprite.selector & ~FRAME_MASK) | command.frame;
      else sprite.selector = (command.sheet << SHEET_SHIFT) | (sprite.selector & FRAME_MASK);
      sprite.timer = command.ticks ?? 1;
    }
  }
}
