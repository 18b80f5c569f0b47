import { getStepProgress, getWalkerDrawPosition, type Tile, type Walker } from "surefoot/grid";
import { drawCollision, drawRoute } from "./overlay.ts";
import { type Look, PERSON, pictureOf } from "./people.ts";
import { type Box, boxOf, convertBox, currentScenery, type Frame, type Scene, toPixel, toTile } from "./scene.ts";

export interface View {
  canvas: HTMLCanvasElement;
  /** 1 shows about `TILES_ACROSS` tiles on the shorter side. */
  zoom: number;
  showsCollision: boolean;
  /** As last drawn: the map's pixels in view, and how many of the screen's each takes. */
  box: Box;
  scale: number;
}

const TILES_ACROSS = 16;
const MIN_ZOOM = 0.35;
const MAX_ZOOM = 3;
/** The tile that people are drawn for, in pixels. */
const PERSON_TILE = 16;
const HOP_HEIGHT = 10;
const STRIDES = [1, 0, 2, 0];
const STRIDES_PER_TILE = 2;

export function createView(canvas: HTMLCanvasElement): View {
  return { canvas, zoom: 1, showsCollision: false, box: boxOf({ width: 0, height: 0 }), scale: 1 };
}

export function zoomBy(view: View, factor: number): void {
  view.zoom = Math.min(Math.max(view.zoom * factor, MIN_ZOOM), MAX_ZOOM);
}

export function drawScene(view: View, scene: Scene, seconds: number): void {
  const scenery = currentScenery(scene);
  const context = view.canvas.getContext("2d", { alpha: false }) as CanvasRenderingContext2D;
  aim(view, scene);
  const { box, scale, canvas } = view;
  context.resetTransform();
  context.fillStyle = scenery.background;
  context.fillRect(0, 0, canvas.width, canvas.height);
  context.setTransform(scale, 0, 0, scale, Math.round(-box.left * scale), Math.round(-box.top * scale));
  context.imageSmoothingEnabled = false;

  // From the back, and of two on one tile the leader last.
  let waiting = scene.grid.walkers
    .filter(({ state }) => state.map === scene.leader.state.map)
    .map((walker) => ({ walker, feet: findFeet(scene, walker) }))
    .sort((a, b) => a.feet.y - b.feet.y || b.walker.id - a.walker.id);
  const frame: Frame = {
    context,
    box,
    seconds,
    drawWalkers(layer, above = Infinity) {
      const due = waiting.filter(({ walker, feet }) => walker.state.layer === layer && feet.y < above);
      for (const { walker, feet } of due) drawWalker(view, context, scene, walker, feet);
      if (due.length > 0) waiting = waiting.filter((entry) => !due.includes(entry));
    },
  };
  scenery.paint(frame);
  for (const { name } of scenery.map.layers) frame.drawWalkers(name);
  if (view.showsCollision) drawCollision(frame, scene);
  drawRoute(frame, scene);
}

/** The tile under a point of the page. */
export function tileUnder({ canvas, box, scale }: View, scene: Scene, clientX: number, clientY: number): Tile {
  const ratio = canvas.width / canvas.clientWidth / scale;
  return toTile(currentScenery(scene).map, box.left + clientX * ratio, box.top + clientY * ratio);
}

/** Fits the canvas to the screen's pixels, and centres the leader as far as the map's edges allow. */
function aim(view: View, scene: Scene): void {
  const { canvas } = view;
  const { map } = currentScenery(scene);
  const width = Math.round(canvas.clientWidth * devicePixelRatio);
  const height = Math.round(canvas.clientHeight * devicePixelRatio);
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  const wanted = (view.zoom * Math.min(width, height)) / (TILES_ACROSS * (map.tileHeight ?? PERSON_TILE));
  // Whole numbers keep every pixel the same size.
  view.scale = wanted > 0.75 ? Math.round(wanted) : 1 / Math.round(1 / wanted);

  const whole = convertBox(boxOf(map), (x, y) => toPixel(map, x, y));
  const feet = findFeet(scene, scene.leader);
  const size = { width: width / view.scale, height: height / view.scale };
  const x = snap(view, placeWindow(feet.x, size.width, whole.left, whole.right));
  const y = snap(view, placeWindow(feet.y, size.height, whole.top, whole.bottom));
  view.box = boxOf({ x, y, ...size });
}

function placeWindow(centre: number, size: number, start: number, end: number): number {
  if (end - start <= size) return (start + end - size) / 2;
  // A whole number from the centre, or rounding would make the leader jitter against the view.
  return Math.min(Math.max(centre - Math.floor(size / 2), start), end - size);
}

function snap({ scale }: View, pixels: number): number {
  return Math.round(pixels * scale) / scale;
}

function findFeet(scene: Scene, walker: Walker): Tile {
  const { map } = currentScenery(scene);
  const { x, y } = getWalkerDrawPosition(scene.grid, walker);
  return toPixel(map, x + 0.5, y + (map.orientation === "isometric" ? 0.5 : 0.875));
}

function drawWalker(view: View, context: CanvasRenderingContext2D, scene: Scene, walker: Walker, feet: Tile): void {
  const { moving, motion, facing, tile } = walker.state;
  const progress = getStepProgress(scene.grid, walker);
  const beat = Math.floor((Math.abs(tile.x + tile.y) + progress) * STRIDES_PER_TILE);
  const stride = moving && motion !== "slide" ? STRIDES[beat % STRIDES.length] : 0;
  const lift = motion === "hop" ? 4 * progress * (1 - progress) * HOP_HEIGHT : 0;
  const size = (currentScenery(scene).map.tileHeight ?? PERSON_TILE) / PERSON_TILE;

  context.save();
  context.transform(size, 0, 0, size, snap(view, feet.x), snap(view, feet.y));
  context.fillStyle = "#1c283840";
  context.fillRect(-5, -2, 10, 3);
  const picture = pictureOf(walker.userData as Look, facing, stride);
  context.drawImage(picture, -PERSON.width / 2, -PERSON.height - Math.round(lift));
  context.restore();
}
