import type { Plan } from "./plans.ts";

export const SIZE = 16;
/** Pictures in the loop that water, conveyors and crystals play. */
export const PHASES = 4;

/** Paints one tile, in pixels from its top-left corner. */
export interface Brush {
  box(colour: string, x?: number, y?: number, width?: number, height?: number): void;
  /** A box with round ends. */
  blob(colour: string, x: number, y: number, width: number, height: number): void;
  /** Scatters small marks, the same way each time. */
  speckle(colour: string, count: number, width?: number, height?: number): void;
  /** A whole number below `limit`, from a sequence of this tile's own. */
  roll(limit: number): number;
  /** Whether the tile at an offset is one of these letters. Off the map, any is. */
  near(x: number, y: number, letters: string): boolean;
  phase: number;
}

export type Painter = (brush: Brush) => void;

export function createBrush(
  context: OffscreenCanvasRenderingContext2D,
  { rows }: Plan,
  column: number,
  row: number,
  phase: number,
): Brush {
  let seed = column * 7919 + row * 104_729 + 1;
  function roll(limit: number): number {
    seed = Math.imul(seed ^ (seed >>> 15), 0x2c1b3c6d) + 1;
    return (seed >>> 12) % limit;
  }
  function box(colour: string, x = 0, y = 0, width = SIZE, height = SIZE): void {
    context.fillStyle = colour;
    context.fillRect(column * SIZE + x, row * SIZE + y, width, height);
  }
  return {
    box,
    roll,
    phase,
    blob(colour, x, y, width, height) {
      const radius = Math.min(width, height) / 2;
      for (let line = 0; line < height; line++) {
        const rise = Math.max(radius - Math.min(line, height - 1 - line) - 0.5, 0);
        const inset = Math.round(radius - Math.sqrt(radius * radius - rise * rise));
        box(colour, x + inset, y + line, width - 2 * inset, 1);
      }
    },
    speckle(colour, count, width = 1, height = 1) {
      for (let i = 0; i < count; i++) box(colour, roll(SIZE - width), roll(SIZE - height), width, height);
    },
    near: (x, y, letters) => letters.includes(rows[row + y]?.[column + x] ?? ""),
  };
}
