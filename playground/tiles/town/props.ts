// What stands on the ground. A prop may reach beyond its tile; a large one is painted from its top-left tile.
import { type Brush, type Painter, SIZE } from "./brush.ts";

export const SHADOW = "#1c283838";
const WOOD = "#8a5a36";
const ROOFS = [
  ["#d9573f", "#b2402f"],
  ["#4f7fc9", "#3b62a6"],
  ["#e09a3e", "#bd772b"],
];

function tree({ box, blob, roll }: Brush): void {
  const isBlossom = roll(9) === 0;
  const [dark, mid, light] = isBlossom ? ["#b8608a", "#ee9ab8", "#ffd0de"] : ["#24603f", "#38884c", "#5cae5c"];
  blob(SHADOW, 1, 11, 14, 5);
  box("#6b4229", 6, 9, 4, 6);
  blob(dark, -1, -4, 18, 16);
  blob(mid, 0, -4, 15, 13);
  blob(light, 2, -2, 7, 5);
  box(light, 9 + roll(3), 2 + roll(3), 2, 1);
}

function house({ box, blob, near, roll, phase }: Brush): void {
  if (near(-1, 0, "H") || near(0, -1, "H")) return;
  const [roof, shingle] = ROOFS[roll(ROOFS.length)];
  box(SHADOW, 3, 28, 62, 22);
  box(WOOD, 2, 24, 60, 24);
  box("#f7e9cb", 4, 24, 56, 21);
  for (const x of [6, 35, 48]) {
    box(WOOD, x, 31, 9, 9);
    box("#a9ddf5", x + 1, 32, 7, 7);
    box(WOOD, x + 4, 31, 1, 9);
    box("#ff8fa8", x, 40, 9, 2);
  }
  blob("#6b4229", 18, 31, 12, 12);
  box("#6b4229", 18, 37, 12, 11);
  box("#ffd84a", 27, 40, 1, 2);
  box(SHADOW, 2, 27, 60, 2);
  for (let y = 0; y < 27; y++) {
    const inset = Math.max(4 - (y >> 1), 0);
    box(y % 5 === 1 ? shingle : roof, inset, y, 64 - 2 * inset, 1);
    for (let x = 6 + (Math.floor((y + 3) / 5) % 2) * 4; x < 60; x += 8) box(shingle, x, y, 1, 1);
  }
  box("#8e8678", 47, -3, 7, 10);
  box("#5f594f", 46, -4, 9, 2);
  blob("#ffffffb0", 48 + phase, -9 - phase, 4 + (phase >> 1), 4);
}

function fountain({ box, blob, near, phase }: Brush): void {
  if (near(-1, 0, "F") || near(0, -1, "F")) return;
  blob("#7e7a78", 0, 4, 32, 28);
  blob("#eee9de", 0, 2, 32, 27);
  blob("#4aa3df", 3, 5, 26, 21);
  blob("#8fd2f5", 10 - phase, 13 - (phase >> 1), 12 + 2 * phase, 8 + phase);
  box("#d6cfc0", 14, 8, 4, 10);
  blob("#eee9de", 10, 6, 12, 4);
  box("#dff5ff", 15, 1 - (phase % 2), 2, 6);
  for (const side of [-1, 1]) box("#ffffff", 15 + side * (4 + phase), 2 + phase * phase, 2, 2);
}

function fence({ box, near }: Brush): void {
  if (near(-1, 0, "f")) box("#f3ead6", 0, 7, 8, 2);
  if (near(1, 0, "f")) box("#f3ead6", 8, 7, 8, 2);
  if (near(0, 1, "f")) box("#d6c8ac", 7, 8, 2, SIZE);
  box("#b3a488", 6, 4, 4, 10);
  box("#fffaf0", 6, 3, 3, 10);
}

function crate({ box }: Brush): void {
  box("#6b4229", 1, 0, 14, 15);
  box("#dcaa6c", 2, 1, 12, 5);
  for (const y of [7, 11]) box("#b9834e", 2, y, 12, 3);
}

function rock({ blob }: Brush): void {
  blob("#565c74", 1, 3, 14, 12);
  blob("#8d93a6", 2, 2, 12, 10);
  blob("#e4ecf5", 4, 2, 7, 4);
}

function caveMouth({ box, blob }: Brush): void {
  blob("#1d1a2e", 1, -1, 14, 14);
  box("#1d1a2e", 1, 6, 14, 10);
}

function crystal({ box, blob, roll, phase }: Brush): void {
  const colour = roll(2) ? "#6fe6e0" : "#e58cf5";
  blob(`${colour}28`, -4, -3, 24, 22);
  for (const [x, top] of [
    [2, 7],
    [6, 1],
    [10, 5],
  ]) {
    box(colour, x, top + 2, 4, 12 - top);
    box("#ffffffc0", x + 1, top, 1, 12 - top);
    box(colour, x + 2, top + 1, 1, 1);
  }
  if (phase === roll(4)) box("#ffffff", 12, 1, 2, 2);
}

function ladder({ box, blob }: Brush): void {
  blob("#fff3c060", -2, -1, 20, 17);
  for (const x of [3, 11]) box("#c9935a", x, 0, 2, SIZE);
  for (let y = 2; y < SIZE; y += 4) box("#e6b87c", 3, y, 10, 1);
}

function chest({ box }: Brush): void {
  box("#ffd24a", 1, 3, 14, 12);
  box("#a8502e", 3, 4, 10, 4);
  box("#843c24", 3, 9, 10, 5);
  box("#fff3c0", 7, 7, 2, 4);
}

export const PROPS: Record<string, Painter> = {
  T: tree,
  H: house,
  F: fountain,
  f: fence,
  x: crate,
  o: rock,
  C: caveMouth,
  Y: crystal,
  L: ladder,
  $: chest,
};
