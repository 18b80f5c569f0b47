// A run of piers over the sea, heading north. Each stage needs the move that it hands out.
import type { Box, Feature } from "surefoot";
import { dash, glide, grapple, ledgeHang, slide, vault, wallJump, wallRun, zipLine } from "surefoot/features";
import {
  addSign,
  addSpawn,
  addTitle,
  type Builder,
  beginPart,
  box,
  createBuilder,
  type PlaygroundLevel,
  type Span,
} from "../level/builder.ts";
import { PALETTE } from "../level/palette.ts";
import { addBox, addPrismAlongY } from "../level/shapes.ts";

export interface Stage {
  /** Also the name of its trigger and its spawn. */
  readonly name: string;
  readonly move: Feature;
  readonly hint: string;
  /** Where it begins: metres along the course, and the height of the floor. */
  readonly at: number;
  readonly y: number;
  build(builder: Builder, stage: Stage): void;
}

/** The names of triggers. */
export const FINISH = "finish";
export const FALL = "fall";

/** Metres. */
const LANE: Span = [-3, 3];
/** Too wide to jump round. */
const BARRIER: Span = [-6.5, 6.5];
const AROUND: Span = [-60, 60];
/** Just too high for a jump, so the runner is given a higher vault than usual. */
export const HURDLE_HEIGHT = 1.65;
const SEA_BED = -12;
const FALL_LEVEL = -3;
const GATE_HEIGHT = 40;
export const FINISH_LINE = { at: 220, y: 9.5 };

/** A box whose length is given in metres along the course. */
function stretch(x: Span, y: Span, [from, to]: Span): Box {
  return box(x, y, [-from, -to]);
}

function addPier(builder: Builder, y: number, along: Span): void {
  beginPart(builder, "pier", PALETTE.stone, { material: "stone" });
  addBox(builder, stretch(LANE, [SEA_BED, y], along));
}

function addObstacle(builder: Builder, name: string, solid: Box): void {
  beginPart(builder, name, PALETTE.obstacle, { material: "stone" });
  addBox(builder, solid);
}

function addHurdles(builder: Builder, { at, y }: Stage): void {
  addPier(builder, y, [at - 8, at + 44]);
  for (const along of [at + 7, at + 14])
    addObstacle(builder, "hurdle", stretch(BARRIER, [y, y + HURDLE_HEIGHT], [along, along + 0.4]));
}

function addBar(builder: Builder, { at, y }: Stage): void {
  addObstacle(builder, "bar", stretch(BARRIER, [y + 1.15, y + 4], [at + 7, at + 8]));
}

function addLedge(builder: Builder, { at, y }: Stage): void {
  addPier(builder, y + 3, [at + 10, at + 22]);
}

function addChimney(builder: Builder, { at, y }: Stage): void {
  for (const side of [-1, 1])
    addObstacle(builder, "chimney", stretch([1.1 * side, 3 * side], [y, y + 7], [at + 5, at + 9]));
  addPier(builder, y + 7, [at + 9, at + 19]);
}

function addCurvedWall(builder: Builder, { at, y }: Stage): void {
  const [from, length, bulge, facets] = [at + 1, 20, 0.5, 10];
  // It bows away from the lane, by a parabola.
  const findX = (share: number): number => LANE[1] + 4 * bulge * share * (1 - share);
  beginPart(builder, "curved wall", PALETTE.obstacle, { material: "stone" });
  for (let facet = 0; facet < facets; facet++) {
    const [near, far] = [facet / facets, (facet + 1) / facets];
    const [nearZ, farZ] = [-from - near * length, -from - far * length];
    addPrismAlongY(
      builder,
      [y - 4, y + 6],
      [
        [findX(near), nearZ],
        [findX(far), farZ],
        [LANE[1] + 1, farZ],
        [LANE[1] + 1, nearZ],
      ],
    );
  }
  addPier(builder, y, [at + 18, at + 30]);
}

function addGap(builder: Builder, { at, y }: Stage): void {
  addPier(builder, y, [at + 13.5, at + 24]);
}

function addCable(builder: Builder, { at, y }: Stage): void {
  builder.zipLines.push({ from: { x: 0, y: y + 2.7, z: -at - 4 }, to: { x: 0, y: y - 4.4, z: -at - 38 } });
  addPier(builder, y - 7, [at + 35, at + 50]);
}

function addUpdraught(builder: Builder, { at, y }: Stage): void {
  const air = stretch([-4, 4], [y - 8, y + 10], [at + 14, at + 26]);
  builder.winds.push({ ...air, velocity: { x: 0, y: 10, z: 0 } });
  addSign(builder, "Updraught", [0, y + 2, -at - 20]);
  addPier(builder, y + 5, [at + 36, at + 48]);
}

/** The roof is for a quick swing. The board is in sight from the start, and reeling in to any part of it gets across. */
function addGantry(builder: Builder, { at, y }: Stage): void {
  beginPart(builder, "gantry", PALETTE.machine);
  addBox(builder, stretch(BARRIER, [y + 10, y + 11], [at + 6, at + 29]));
  addBox(builder, stretch(BARRIER, [FINISH_LINE.y + 3, y + 10], [at + 28, at + 29]));
  addPier(builder, FINISH_LINE.y, [at + 21, FINISH_LINE.at + 8]);
}

export const STAGES: readonly Stage[] = [
  { name: "Vault", move: vault, hint: "Run at it, and jump", at: 0, y: 0, build: addHurdles },
  { name: "Slide", move: slide, hint: "Run, and hold V", at: 20, y: 0, build: addBar },
  { name: "Ledge hang", move: ledgeHang, hint: "Jump at the wall", at: 34, y: 0, build: addLedge },
  { name: "Wall jump", move: wallJump, hint: "Jump from side to side", at: 47, y: 3, build: addChimney },
  { name: "Wall run", move: wallRun, hint: "Jump along the wall", at: 58, y: 10, build: addCurvedWall },
  { name: "Dash", move: dash, hint: "Jump, then X", at: 81, y: 10, build: addGap },
  { name: "Zip line", move: zipLine, hint: "Jump at the cable", at: 98, y: 10, build: addCable },
  { name: "Glide", move: glide, hint: "Jump, and hold G", at: 142, y: 3, build: addUpdraught },
  {
    name: "Grapple",
    move: grapple,
    hint: "Drag to aim at the orange. Hold H and Shift",
    at: 184,
    y: 8,
    build: addGantry,
  },
];

/** A stripe on the floor, and a trigger that nobody can pass over or round. */
function addLine(builder: Builder, name: string, { at, y }: Pick<Stage, "at" | "y">): void {
  beginPart(builder, "line", PALETTE.machine);
  addBox(builder, stretch(LANE, [y, y + 0.01], [at, at + 0.3]));
  builder.triggers.push({ name, ...stretch(AROUND, [y - 0.5, y + GATE_HEIGHT], [at, at + 0.3]) });
}

export function buildCourse(): PlaygroundLevel {
  const builder = createBuilder();
  addSpawn(builder, "Start", [0, 0, 4]);
  for (const stage of STAGES) {
    const { name, hint, at, y, build } = stage;
    build(builder, stage);
    addLine(builder, name, stage);
    addSpawn(builder, name, [0, y + 0.01, -at - 0.2]);
    addTitle(builder, name, [0, y + 3.9, -at - 4]);
    addSign(builder, hint, [0, y + 3.1, -at - 4]);
  }
  addLine(builder, FINISH, FINISH_LINE);
  addTitle(builder, "Finish", [0, FINISH_LINE.y + 3, -FINISH_LINE.at]);
  builder.triggers.push({
    name: FALL,
    ...stretch(AROUND, [SEA_BED, FALL_LEVEL], [AROUND[0], FINISH_LINE.at + AROUND[1]]),
  });
  return { ...builder, name: "Course", isCourse: true };
}
