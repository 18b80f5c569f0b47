import type { Scenery } from "../scene.ts";
import { type Brush, createBrush, PHASES, SIZE } from "./brush.ts";
import { FLOORS, planks } from "./floors.ts";
import { buildMap, type Plan } from "./plans.ts";
import { PROPS, SHADOW } from "./props.ts";

const PHASES_PER_SECOND = 5;

/** A plan as a map and its pictures, which are painted when first shown. */
export function createScenery(plan: Plan, background: string): Scenery {
  const grounds: OffscreenCanvas[] = [];
  let bridge: OffscreenCanvas | undefined;
  return {
    map: buildMap(plan),
    background,
    paint({ context, seconds, drawWalkers }) {
      const phase = Math.floor(seconds * PHASES_PER_SECOND) % PHASES;
      grounds[phase] ??= paintGround(plan, phase);
      bridge ??= paintBridge(plan);
      context.drawImage(grounds[phase], 0, 0);
      drawWalkers("ground");
      context.drawImage(bridge, 0, 0);
    },
  };
}

function createPicture({ rows }: Plan): OffscreenCanvasRenderingContext2D {
  return new OffscreenCanvas(rows[0].length * SIZE, rows.length * SIZE).getContext(
    "2d",
  ) as OffscreenCanvasRenderingContext2D;
}

function paintGround(plan: Plan, phase: number): OffscreenCanvas {
  const context = createPicture(plan);
  function paintEach(paint: (letter: string, brush: Brush) => void): void {
    for (const [y, row] of plan.rows.entries()) {
      for (const [x, letter] of [...row].entries()) paint(letter, createBrush(context, plan, x, y, phase));
    }
  }
  paintEach((letter, brush) => (FLOORS[letter] ?? FLOORS[plan.ground])(brush));
  // The deck's ends lie on the ground, so that they do not cover whoever is stepping onto them.
  if (plan.deck) {
    const { x, y, length } = plan.deck;
    for (const end of [x, x + length - 1]) planks(createBrush(context, plan, end, y, phase));
    createBrush(context, plan, x + 1, y + 1, phase).box(SHADOW, 0, 0, (length - 2) * SIZE, 9);
  }
  paintEach((letter, brush) => PROPS[letter]?.(brush));
  return context.canvas;
}

function paintBridge(plan: Plan): OffscreenCanvas {
  const context = createPicture(plan);
  const { x, y, length } = plan.deck ?? { x: 0, y: 0, length: 0 };
  for (let column = x + 1; column < x + length - 1; column++) {
    const brush = createBrush(context, plan, column, y, 0);
    planks(brush);
    brush.box("#e6b87c", 0, -3, SIZE, 1);
    for (const post of [0, 14]) brush.box("#6b4229", post, -4, 2, 5);
  }
  return context.canvas;
}
