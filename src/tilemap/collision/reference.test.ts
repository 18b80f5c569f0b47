// Random maps against a slow reference, which shares no code with the readers: it moves one point at a time, as Tiled's
// renderer does, and asks every cell about every shape.
import { expect, test } from "vitest";
import { createRandom } from "../../../testing/random.ts";
import { drawSolid, listProperties, loadTiled } from "../../../testing/tile-maps.ts";

const SIDE = 9;
const MAPS = 60;

function makeMap(orientation, seed) {
  const random = createRandom("solid", orientation, seed);
  const pick = (list) => list[Math.floor(random(0, list.length))];
  const [tilewidth, tileheight] = pick([
    [16, 16],
    [32, 16],
    [24, 32],
  ]);
  const rotation = () => pick([0, 0, 90, random(-180, 180)]);
  function makeShape(width, height, reach) {
    const at = { x: random(0, width), y: random(0, height), rotation: rotation() };
    const points = Array.from({ length: pick([3, 4]) }, () => ({ x: random(-reach, reach), y: random(-reach, reach) }));
    const size = { width: random(1, reach), height: random(1, reach) };
    return { ...at, ...pick([size, size, { ...size, ellipse: true }, { polygon: points }, { polyline: points }]) };
  }
  const tilesets = [1, 2, 3].map((firstgid) => {
    const [width, height] = [pick([tilewidth, 20, 48]), pick([tileheight, 28, 64])];
    const objects = Array.from({ length: pick([1, 2]) }, () => makeShape(width, height, 30));
    return {
      firstgid,
      tilewidth: width,
      tileheight: height,
      tileoffset: { x: random(-20, 20), y: random(-20, 20) },
      tilerendersize: pick(["tile", "tile", "grid"]),
      fillmode: pick(["stretch", "preserve-aspect-fit"]),
      objectalignment: pick(["unspecified", "center", "topright"]),
      grid: { orientation: pick(["orthogonal", "isometric"]), width: 32, height: 16 },
      tiles: [
        { id: 0, ...(firstgid === 3 ? { properties: listProperties({ solid: true }) } : { objectgroup: { objects } }) },
      ],
    };
  });
  const flipped = (id, flips) => id + Math.floor(random(0, flips)) * (2 ** 32 / flips);
  const offset = () => ({ offsetx: random(-30, 30), offsety: random(-30, 30) });
  const data = Array.from({ length: SIDE * SIDE }, () => (random(0, 1) < 0.05 ? flipped(pick([1, 2, 3]), 8) : 0));
  const place = () => ({ x: random(0, SIDE * tileheight), y: random(0, (SIDE * tileheight) / 2) });
  const prop = {
    ...place(),
    gid: flipped(pick([1, 2]), 4),
    width: random(8, 60),
    height: random(8, 60),
    rotation: rotation(),
  };
  const layers = [
    { type: "tilelayer", data, ...offset() },
    { type: "objectgroup", name: "Props", objects: [prop], ...offset() },
    { type: "objectgroup", name: "Walls", objects: [{ ...makeShape(0, 0, 60), ...place() }], ...offset() },
  ];
  const stagger = { staggeraxis: pick(["x", "y"]), staggerindex: pick(["odd", "even"]) };
  const group = { type: "group", layers, ...offset() };
  return { orientation, ...stagger, width: SIDE, height: SIDE, tilewidth, tileheight, tilesets, layers: [group] };
}

const add = (a, b) => ({ x: a.x + b.x, y: a.y + b.y });

function rotate({ x, y }, degrees) {
  const [cos, sin] = [Math.cos((degrees * Math.PI) / 180), Math.sin((degrees * Math.PI) / 180)];
  return { x: x * cos - y * sin, y: x * sin + y * cos };
}

function project(orientation, width, height, { x, y }) {
  return orientation === "isometric" ? { x: (((x - y) / height) * width) / 2, y: (x + y) / 2 } : { x, y };
}

/** The top-left of the box round one of the editor's cells. */
function findCellBox({ orientation, staggeraxis, staggerindex, tilewidth: w, tileheight: h }, x, y) {
  if (orientation === "orthogonal") return { x: x * w, y: y * h };
  if (orientation === "isometric") return { x: ((x - y - 1) * w) / 2, y: ((x + y) * h) / 2 };
  const shift = (line) => (line % 2 === (staggerindex === "odd" ? 1 : 0) ? 0.5 : 0);
  return staggeraxis === "y" ? { x: (x + shift(y)) * w, y: (y * h) / 2 } : { x: (x * w) / 2, y: (y + shift(x)) * h };
}

function traceShape({ x, y, width, height, rotation, ellipse, polygon, polyline }, toScreen) {
  const onEllipse = (_, i) => add(rotate({ x: 0.5, y: 0 }, (360 * (i + 0.5)) / 32), { x: 0.5, y: 0.5 });
  const unit = ellipse
    ? Array.from({ length: 32 }, onEllipse)
    : [0, 1, 2, 3].map((i) => ({ x: +(i === 1 || i === 2), y: +(i > 1) }));
  const points = polygon ?? polyline ?? unit.map((point) => ({ x: point.x * width, y: point.y * height }));
  return points.map((point) => add(toScreen({ x, y }), rotate(toScreen(point), rotation)));
}

/** Where a pixel of a tile is drawn, from the bottom-left of a box. */
function drawPixel(tileset, gid, width, height, pixel) {
  let [across, down] = [width / tileset.tilewidth, height / tileset.tileheight];
  if (tileset.fillmode !== "stretch") across = down = Math.min(across, down);
  const [flipX, flipY, diagonal] = [31, 30, 29].map((bit) => (gid >>> bit) & 1);
  const [mirrorX, mirrorY] = diagonal ? [flipY, !flipX] : [flipX, flipY];
  const x = (pixel.x - tileset.tilewidth / 2) * across * (mirrorX ? -1 : 1);
  const y = (pixel.y - tileset.tileheight / 2) * down * (mirrorY ? -1 : 1);
  const middle = diagonal ? { x: height / 2, y: -width / 2 } : { x: width / 2, y: -height / 2 };
  return add(add(rotate({ x, y }, diagonal * 90), middle), {
    x: tileset.tileoffset.x * across,
    y: tileset.tileoffset.y * down,
  });
}

function listTileShapes(tileset, draw) {
  const { tilewidth, tileheight, grid, tiles } = tileset;
  const base = grid.orientation === "isometric" ? { x: grid.width / 2, y: tileheight - grid.height } : { x: 0, y: 0 };
  const trim = (at, size) => (at >= -2 && at < 0 ? 0 : at > size && at <= size + 2 ? size : at);
  return tiles[0].objectgroup.objects.map((shape) => {
    const points = traceShape(shape, (point) => project(grid.orientation, grid.width, grid.height, point)).map(
      (point) => add(point, base),
    );
    const edge = points.map(({ x, y }) => draw({ x: trim(x, tilewidth), y: trim(y, tileheight) }));
    return { points: points.map(draw), edge, isLine: Boolean(shape.polyline) };
  });
}

function findGround(map, { tilewidth, tileheight }, draw) {
  const [a, b] = [draw({ x: 0, y: 0 }), draw({ x: tilewidth, y: tileheight })];
  const [x, bottom] = [(a.x + b.x) / 2, Math.max(a.y, b.y)];
  const isFlat = map.orientation === "orthogonal";
  // A picture narrower than a cell still takes the one under its middle.
  const across = Math.max(Math.abs(a.x - b.x), map.tilewidth) / 2;
  const down = isFlat ? Math.max(Math.abs(a.y - b.y), map.tileheight) / 2 : (across * map.tileheight) / map.tilewidth;
  const y = isFlat ? (a.y + b.y) / 2 : bottom - down;
  const corners = isFlat
    ? [
        [-1, -1],
        [1, -1],
        [1, 1],
        [-1, 1],
      ]
    : [
        [0, -1],
        [1, 0],
        [0, 1],
        [-1, 0],
      ];
  return { points: corners.map(([i, j]) => ({ x: x + i * across, y: y + j * down })) };
}

/** Everything solid, on screen. */
function listShapes(map) {
  const [group] = map.layers;
  const [tiles, props, walls] = group.layers;
  const shift = (layer, point) => add(point, { x: group.offsetx + layer.offsetx, y: group.offsety + layer.offsety });
  const toScreen = (point) => project(map.orientation, map.tilewidth, map.tileheight, point);
  const tilesetOf = (gid) => map.tilesets[(gid & 0xff) - 1];
  const ofTiles = tiles.data.flatMap((gid, i) => {
    if (gid === 0) return [];
    const tileset = tilesetOf(gid);
    const { tilewidth, tileheight } = tileset.tilerendersize === "grid" ? map : tileset;
    const corner = add(findCellBox(map, i % SIDE, Math.floor(i / SIDE)), { x: 0, y: map.tileheight });
    const draw = (pixel) => shift(tiles, add(corner, drawPixel(tileset, gid, tilewidth, tileheight, pixel)));
    return tileset.firstgid === 3 ? findGround(map, tileset, draw) : listTileShapes(tileset, draw);
  });
  const [prop] = props.objects;
  const tileset = tilesetOf(prop.gid);
  const usual = [map.orientation === "isometric" ? 0.5 : 0, 0];
  const [left, up] = { unspecified: usual, center: [0.5, 0.5], topright: [1, 1] }[tileset.objectalignment];
  const ofProp = listTileShapes(tileset, (pixel) => {
    const inBox = add(drawPixel(tileset, prop.gid, prop.width, prop.height, pixel), {
      x: -left * prop.width,
      y: up * prop.height,
    });
    return shift(props, add(toScreen(prop), rotate(inBox, prop.rotation)));
  });
  const [wall] = walls.objects;
  const points = traceShape(wall, toScreen).map((point) => shift(walls, point));
  return [...ofTiles, ...ofProp, { points, edge: points, isLine: Boolean(wall.polyline) }];
}

const listEdges = (points) => points.map((point, i) => [point, points[(i + 1) % points.length]]);

function holds(points, x, y) {
  const isCrossed = ([a, b]) => a.y > y !== b.y > y && x < a.x + ((y - a.y) * (b.x - a.x)) / (b.y - a.y);
  return listEdges(points).filter(isCrossed).length % 2 === 1;
}

function crosses([a, b], x, y) {
  const [across, down] = [
    [a.x - x, b.x - a.x],
    [a.y - y, b.y - a.y],
  ].map(([from, by]) => [-from / by, (1 - from) / by].sort((p, q) => p - q));
  return Math.max(0, across[0], down[0]) < Math.min(1, across[1], down[1]);
}

const isFence = ([a, b]) =>
  ["x", "y"].some((axis) => [a, b].every((end) => Math.abs(end[axis] - Math.round(a[axis])) < 1 / 16));

function drawReference(map, extent) {
  const { orientation, tilewidth, tileheight } = map;
  const origin = add(findCellBox(map, 0, 0), { x: orientation === "orthogonal" ? 0 : tilewidth / 2, y: 0 });
  function toCells(point) {
    const [x, y] = [(point.x - origin.x) / tilewidth, (point.y - origin.y) / tileheight];
    return orientation === "orthogonal" ? { x, y } : { x: y + x, y: y - x };
  }
  const range = (from, length) => Array.from({ length }, (_, i) => from + i);
  const tests = listShapes(map).map(({ points, edge = points, isLine }) => {
    const corners = points.map(toCells);
    const around = (axis) => range(Math.floor(corners[0][axis]) - 12, 25);
    const covers = (x, y) => holds(corners, x + 0.5, y + 0.5);
    if (!isLine && around("x").some((x) => around("y").some((y) => covers(x, y)))) return covers;
    const edges = listEdges(edge.map(toCells));
    const walls = isLine ? edges.slice(0, -1).filter((segment) => !isFence(segment)) : edges;
    return (x, y) => walls.some((segment) => crosses(segment, x, y));
  });
  const cells = range(0, SIDE * SIDE).map((i) => {
    const { x, y } = toCells(
      add(findCellBox(map, i % SIDE, Math.floor(i / SIDE)), { x: tilewidth / 2, y: tileheight / 2 }),
    );
    return `${Math.floor(x)},${Math.floor(y)}`;
  });
  const draw = (x, y) => (!cells.includes(`${x},${y}`) || tests.some((isSolid) => isSolid(x, y)) ? "#" : ".");
  return range(extent.y, extent.height).map((y) =>
    range(extent.x, extent.width)
      .map((x) => draw(x, y))
      .join(""),
  );
}

test.each(["orthogonal", "isometric", "staggered"])(
  "random %s maps are solid where the reference covers",
  async (orientation) => {
    let solidTiles = 0;
    for (let seed = 0; seed < MAPS; seed++) {
      const fields = makeMap(orientation, seed);
      const map = await loadTiled(fields);
      const rows = drawSolid(map);
      expect(rows, `seed ${seed}`).toEqual(drawReference(fields, map));
      expect(rows.join("").replaceAll("#", "").length + map.solidTiles).toBe(SIDE * SIDE);
      solidTiles += map.solidTiles;
    }
    expect(solidTiles / MAPS).toBeGreaterThan(5);
  },
);
