// What is painted flat on the ground.
import { type Brush, type Painter, PHASES, SIZE } from "./brush.ts";

const GRASS = "#7cc264";
const SNOW = "#f1f6fb";
const PETALS = ["#fff6e0", "#ffd84a", "#ff8fa8"];

/** Paints a ragged border on each side whose neighbour is none of these letters. */
function fringe({ box, near, roll }: Brush, letters: string, colour: string): void {
  for (let at = 0; at < SIZE; at += 2) {
    const depth = 1 + roll(2);
    if (!near(0, -1, letters)) box(colour, at, 0, 2, depth);
    if (!near(0, 1, letters)) box(colour, at, SIZE - depth, 2, depth);
    if (!near(-1, 0, letters)) box(colour, 0, at, depth, 2);
    if (!near(1, 0, letters)) box(colour, SIZE - depth, at, depth, 2);
  }
}

function grass({ box, speckle }: Brush): void {
  box(GRASS);
  speckle("#6bb35a", 3, 1, 2);
  speckle("#92d174", 2, 2);
}

function flowers(brush: Brush): void {
  const { box, roll } = brush;
  grass(brush);
  for (const [x, y] of [
    [2, 2],
    [10, 5],
    [5, 10],
  ]) {
    const petal = PETALS[roll(PETALS.length)];
    box("#4f9a4c", x + 1, y + 3, 1, 2);
    box(petal, x, y + 1, 3, 1);
    box(petal, x + 1, y, 1, 3);
    box("#e8892c", x + 1, y + 1, 1, 1);
  }
}

function path(brush: Brush): void {
  brush.box("#e6cb94");
  brush.speckle("#d2b27a", 4, 2);
  fringe(brush, ":ps=CH[]", GRASS);
}

function paving({ box, roll }: Brush): void {
  box("#b3aa9e");
  for (const y of [0, 8]) for (const x of [0, 8]) box(roll(3) ? "#d6cfc0" : "#cbc2b2", x, y, 7, 7);
}

function water(brush: Brush): void {
  const { box, near, roll, phase } = brush;
  box("#4aa3df");
  for (const y of [3, 10]) box("#8fd2f5", roll(9) + (phase % 2), y + roll(3), 3 + (phase >> 1), 1);
  fringe(brush, "~=", "#c9eefb");
  if (!near(0, -1, "~")) box("#2f7cba", 0, 0, SIZE, 3);
}

export function planks({ box }: Brush): void {
  box("#8a5a36");
  for (let x = 0; x < SIZE; x += 4) box("#c9935a", x, 1, 3, 14);
  box("#6b4229", 0, 0, SIZE, 2);
  box("#6b4229", 0, 14, SIZE, 2);
}

function snow(brush: Brush): void {
  brush.box(SNOW);
  brush.speckle("#d6e4f2", 3, 2);
  fringe(brush, "*io~", GRASS);
}

function ice({ box, near, roll }: Brush): void {
  box("#b4e4f5");
  const [x, y] = [roll(10), 5 + roll(9)];
  for (let i = 0; i < 4; i++) box("#ecfaff", x + i, y - i, 2, 1);
  if (!near(0, -1, "io")) box("#8cc6e4", 0, 0, SIZE, 2);
}

function rockFace({ box, roll }: Brush): void {
  box("#a4744c");
  for (const y of [5, 9, 13]) box("#855a3c", roll(9), y, 4 + roll(4), 1);
}

function cliff(brush: Brush): void {
  const { box, near, roll } = brush;
  rockFace(brush);
  if (!near(0, 1, "#C")) box("#6a4632", 0, 14, SIZE, 2);
  if (!near(0, -1, "#[]")) for (let x = 0; x < SIZE; x += 2) box("#5fa653", x, 0, 2, 2 + roll(3));
}

function bank(grassAt: number): Painter {
  return (brush) => {
    rockFace(brush);
    brush.box("#6a4632", grassAt === 0 ? 14 : 0, 0, 2, SIZE);
    for (let y = 0; y < SIZE; y += 2) brush.box("#5fa653", grassAt - (grassAt && brush.roll(2)), y, 5, 2);
    brush.box(GRASS, grassAt === 0 ? 0 : 13, 0, 3, SIZE);
  };
}

function ledge(brush: Brush): void {
  grass(brush);
  brush.box("#a4744c", 0, 8, SIZE, 5);
  brush.box("#6a4632", 0, 12, SIZE, 1);
  for (const x of [0, 8]) brush.blob("#a2dc80", x, 5, 8, 5);
}

function stairs({ box }: Brush): void {
  box("#8e8678");
  for (let y = 0; y < SIZE; y += 4) box("#d6cfc0", 1, y, 14, 3);
}

function conveyor(alongX: number, alongY: number): Painter {
  return ({ box, phase }) => {
    box("#8d93a6");
    box("#454a60", Math.abs(alongY), Math.abs(alongX), SIZE - 2 * Math.abs(alongY), SIZE - 2 * Math.abs(alongX));
    for (let across = 4; across < 12; across++) {
      for (const start of [0, 1, 8, 9]) {
        const ahead = (start + (phase * 8) / PHASES + Math.min(across, SIZE - 1 - across)) % SIZE;
        const along = alongX + alongY > 0 ? ahead : SIZE - 1 - ahead;
        box("#ffcf4a", alongX ? along : across, alongX ? across : along, 1, 1);
      }
    }
  };
}

function cabbages({ box, blob }: Brush): void {
  box("#96683f");
  for (const y of [6, 14]) box("#7c5232", 0, y, SIZE, 1);
  for (const [x, y] of [
    [1, 1],
    [9, 9],
  ]) {
    blob("#3f9450", x, y, 6, 6);
    blob("#a8e08a", x + 1, y + 1, 4, 3);
  }
}

function caveFloor({ box, speckle }: Brush): void {
  box("#5d5678");
  speckle("#4e4868", 3, 2);
  speckle("#726a90", 2);
}

function caveWall({ box, near, roll }: Brush): void {
  if (near(0, 1, "W")) return;
  box("#3a3454", 0, 4, SIZE, 12);
  box("#4e4870", 0, 3, SIZE, 2);
  for (const y of [8, 12]) box("#2b2642", roll(9), y, 6, 1);
}

export const FLOORS: Record<string, Painter> = {
  ".": grass,
  ",": flowers,
  ":": path,
  p: paving,
  F: paving,
  "~": water,
  "=": planks,
  "*": snow,
  i: ice,
  o: (brush) => (brush.near(-1, 0, "i") || brush.near(1, 0, "i") ? ice : caveFloor)(brush),
  "#": cliff,
  C: cliff,
  "[": bank(0),
  "]": bank(12),
  v: ledge,
  s: stairs,
  ">": conveyor(1, 0),
  "<": conveyor(-1, 0),
  A: conveyor(0, -1),
  V: conveyor(0, 1),
  c: cabbages,
  _: caveFloor,
  W: caveWall,
};
