import { cos, sin, type Vec3 } from "surefoot";
import { addSign, addSpawn, type Builder, beginPart, createPiece, type Piece, type Point } from "../level/builder.ts";
import { addTree } from "../level/grounds.ts";
import { PALETTE } from "../level/palette.ts";
import { addColumn } from "../level/shapes.ts";
import { along, stand, toUnit } from "./stand.ts";

interface Planet {
  readonly name: string;
  readonly centre: Vec3;
  readonly radius: number;
  /** Metres that the ground is sunk in a direction. */
  depth(direction: Point): number;
  color(direction: Point): number;
}

/** Half the island's, so that a jump is 2.45 m high. */
const STRENGTH = 10;
/** Metres between the two, where they are nearest. A jump takes a body more than half way. */
const GAP = 4.4;
/** Each field reaches this many times as far as the middle of the gap, which is therefore where they change over. */
const REACH = 1.8;
/** Metres, roughly. */
const FACE = 0.8;
const PAD_RADIUS = 1.5;
const TO_MOON = toUnit([0, 0.55, -1]);
const FROM_MOON = toUnit([0, -0.55, 1]);

/** It lies round the +x pole. Its rim and its floor are at these shares of the radius along x, and the rest are metres. */
const SEA = { rim: 0.45, floor: 0.98, depth: 2.4, level: 0.3 };

function findSeaDepth([x]: Point): number {
  const { rim, floor, depth } = SEA;
  const share = Math.max(0, Math.min((x - rim) / (floor - rim), 1));
  return depth * share * share * (3 - 2 * share);
}

export const PLANET: Planet = {
  name: "planet",
  centre: { x: -36, y: 17, z: -84 },
  radius: 8,
  depth: findSeaDepth,
  color(direction) {
    const depth = findSeaDepth(direction);
    if (depth > 2 * SEA.level) return PALETTE.tile;
    return depth > SEA.level / 4 || Math.abs(direction[0]) < 0.1 ? PALETTE.path : PALETTE.grass;
  },
};

export const MOON: Planet = {
  name: "moon",
  centre: along(PLANET.centre, TO_MOON, PLANET.radius + GAP + 5),
  radius: 5,
  depth: () => 0,
  color: ([x]) => (Math.abs(x) < 0.15 ? PALETTE.stone : PALETTE.obstacle),
};

const TREES: Point[] = [
  [-0.5, 1, -0.25],
  [-1, 0.5, 0.4],
  [-1, 0.1, -0.7],
  [-0.6, -1, 0.1],
  [-0.5, -0.3, 1],
  [-0.45, -0.6, -1],
  [0.35, -1, -0.5],
  [0.35, -0.1, -1],
];
const CRYSTALS: Point[] = [
  [1, 0.6, 0.3],
  [-1, 0.9, 0],
  [-1, -0.4, 0.3],
  [0.7, -0.8, -0.5],
  [0.6, 0.5, -1],
  [-0.7, 0, -1],
];

/** The faces of a ball, in bands round the x axis: for each, its middle and then its corners, as directions. */
function listFaces(bands: number): Point[][] {
  function toDirection(band: number, step: number): Point {
    const [fromPole, round] = [(Math.PI * band) / bands, (Math.PI * (step % (2 * bands))) / bands];
    return [cos(fromPole), sin(fromPole) * cos(round), sin(fromPole) * sin(round)];
  }
  return Array.from({ length: 2 * bands * bands }, (_, face) => {
    const [band, step] = [face % bands, Math.floor(face / bands)];
    const corners = [0, 1, 2, 3].map((corner) => toDirection(band + (((corner + 1) >> 1) & 1), step + (corner >> 1)));
    return [toDirection(band + 0.5, step + 0.5), ...corners];
  });
}

function addGlobe(piece: Piece, planet: Planet): void {
  const faces = listFaces(2 * Math.round((Math.PI * planet.radius) / (2 * FACE)));
  for (const color of new Set(faces.map(([middle]) => planet.color(middle)))) {
    beginPart(piece, planet.name, color);
    for (const [, ...corners] of faces.filter(([middle]) => planet.color(middle) === color)) {
      const first = piece.positions.length / 3;
      for (const corner of corners) piece.positions.push(...Object.values(findGround(planet, corner)));
      piece.indices.push(first, first + 1, first + 2, first, first + 2, first + 3);
    }
  }
}

function findGround({ centre, radius, depth }: Planet, direction: Point, above = 0): Vec3 {
  const unit = toUnit(direction);
  return along(centre, unit, radius - depth(unit) + above);
}

/** Returns its mesh. `pad` is the way to the other planet. */
function addPlanet(builder: Builder, planet: Planet, pad: Point): Piece {
  const { name, centre, radius } = planet;
  const piece = createPiece();
  addGlobe(piece, planet);
  beginPart(piece, "pad", PALETTE.jump);
  stand(piece, findGround(planet, pad, -0.3), pad, () =>
    addColumn(piece, { at: [0, 0, 0], height: 0.33, radius: PAD_RADIUS, topRadius: 0.6 * PAD_RADIUS, sides: 16 }),
  );
  builder.meshes.push(piece);
  builder.gravityFields.push({ name, position: centre, radius: REACH * (radius + GAP / 2), strength: STRENGTH });
  return piece;
}

/** Two planets, each with a path round it that passes under the other. */
export function addPlanets(builder: Builder): void {
  const planet = addPlanet(builder, PLANET, TO_MOON);
  for (const [index, up] of TREES.entries()) {
    const tree = { x: 0, z: 0, size: 0.55 + 0.1 * (index % 3), color: index % 4 === 2 ? PALETTE.birch : PALETTE.pine };
    stand(planet, findGround(PLANET, up, -0.1), up, () => addTree(planet, tree));
  }
  builder.water.push({ name: "ocean", position: PLANET.centre, radius: PLANET.radius - SEA.level });
  const moon = addPlanet(builder, MOON, FROM_MOON);
  beginPart(moon, "crystal", PALETTE.spring);
  for (const up of CRYSTALS) {
    const crystal = { at: [0, 0, 0] as const, height: 1.7, radius: 0.5, topRadius: 0.1, sides: 5 };
    stand(moon, findGround(MOON, up, -0.1), up, () => addColumn(moon, crystal));
  }

  const [start, sign] = [findGround(PLANET, [0, 1, 0]), findGround(PLANET, [-0.3, 0.62, -0.9], 2.2)];
  addSpawn(builder, "Planets", [start.x, start.y, start.z]);
  addSign(builder, "Jump at the pad", [sign.x, sign.y, sign.z]);
}
