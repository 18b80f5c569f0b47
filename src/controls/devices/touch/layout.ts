// Where a touch screen's widgets go. All lengths are CSS pixels.

/** A round widget, placed from the bottom right corner. */
export interface Disc {
  readonly right: number;
  readonly bottom: number;
  readonly size: number;
}

/** The room that the widgets have. */
export interface Area {
  readonly width: number;
  readonly height: number;
}

/** From the sides of the screen to the stick and the jump button. */
export const MARGIN = 28;
export const STICK_BOTTOM = 36;
const JUMP_BOTTOM = 50;
/** Between two widgets, and from a button to the edge. */
const GAP = 6;
/** The share of its size that a button keeps at each try to make all fit. */
const SHRINK = 0.9;
const MIN_SIZE = 16;
const MENU_ROOM = 110;

export function findStickSize(stickRadius: number): number {
  return stickRadius * 2.2;
}

export function placeJump(stickRadius: number): Disc {
  return { right: MARGIN, bottom: JUMP_BOTTOM, size: stickRadius * 1.6 };
}

/** Whether the squares round them are apart. */
function isClear(a: Disc, b: Disc): boolean {
  const isApart = (from: number, to: number): boolean => from + a.size < to || to + b.size < from;
  return isApart(a.right, b.right) || isApart(a.bottom, b.bottom);
}

/** A grid that lines up with the right edge and the jump button's top, nearest to that button first. */
function listCells({ width, height }: Area, stickRadius: number, size: number): Disc[] {
  const jump = placeJump(stickRadius);
  const stickSize = findStickSize(stickRadius);
  const stick = { right: width - MARGIN - stickSize, bottom: STICK_BOTTOM, size: stickSize };
  const pitch = size + GAP;
  const cells: Disc[] = [];
  for (let bottom = ((jump.bottom + jump.size) % pitch) + GAP; bottom + pitch <= height; bottom += pitch) {
    for (let right = GAP; right + pitch <= width; right += pitch) cells.push({ right, bottom, size });
  }
  const inset = (jump.size - size) / 2;
  // The left half is where a thumb lands to move, and the top is where games have their menus, so those are filled last.
  const isSpare = (right: number, bottom: number): boolean =>
    right + size / 2 > width / 2 || bottom + size > height - MENU_ROOM;
  const cost = ({ right, bottom }: Disc): number =>
    Math.hypot(right - jump.right - inset, bottom - jump.bottom - inset) + (isSpare(right, bottom) ? height : 0);
  return cells.filter((cell) => isClear(cell, jump) && isClear(cell, stick)).sort((a, b) => cost(a) - cost(b));
}

/** Places buttons round the jump button, clear of it, the stick and each other. They shrink until there is room. */
export function placeButtons(count: number, area: Area, stickRadius: number): Disc[] {
  for (let size = stickRadius; ; size *= SHRINK) {
    const cells = listCells(area, stickRadius, size);
    if (cells.length >= count || size < MIN_SIZE) return cells.slice(0, count);
  }
}
