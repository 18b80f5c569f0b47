import type { Direction } from "surefoot/grid";

/** A walker's `userData`: its colours, and what it says when bumped into. */
export interface Look {
  hair: string;
  coat: string;
  skin: string;
  says?: string;
}

export const PARTY_LOOKS: Look[] = [
  { hair: "#8a4526", coat: "#f2683c", skin: "#ffd3a8" },
  { hair: "#f5d565", coat: "#3f83e0", skin: "#ffe0c2" },
  { hair: "#40334f", coat: "#b072e0", skin: "#b97c56" },
];

export const PERSON = { width: 14, height: 18 };

// o outline, h hair, s skin, c coat, b belt, e eye, r cheek.
const FRONT = `
  ....oooooo....
  ..oohhhhhhoo..
  .ohhhhhhhhhho.
  .ohhhhhhhhhho.
  .ohhhshhhshho.
  .ohssssssssho.
  .ohsessssesho.
  .ossessssesso.
  ..orssssssro..
  ...oossssoo...
  ..occcccccco..
  .occcccccccco.
  .osocccccboso.
  ..oobbbbbboo..
  ...occcccco...`;
const BACK = `
  ....oooooo....
  ..oohhhhhhoo..
  .ohhhhhhhhhho.
  .ohhhhhhhhhho.
  .ohhhhhhhhhho.
  .ohhhhhhhhhho.
  .ohhhhhhhhhho.
  .oshhhhhhhhso.
  ..ohhhhhhhho..
  ...oohhhhoo...
  ..occcccccco..
  .occcbbbbccco.
  .osocbbbbcoso.
  ..oobbbbbboo..
  ...occcccco...`;
const SIDE = `
  ....oooooo....
  ..oohhhhhhoo..
  .ohhhhhhhhhho.
  .ohhhhhhhhhho.
  .ohhhhhhshhho.
  .ohhhhssssso..
  .ohhhssssesso.
  .ohhhssssesso.
  ..ohhssrssso..
  ...oossssoo...
  ..obocccco....
  .obboccccco...
  .obbocsscco...
  ..oobbbbbbo...
  ...occcccco...`;
const OUTLINE = "#2b2438";
const LEGS_TOP = 15;

const pictures = new WeakMap<Look, Map<string, OffscreenCanvas>>();

/** A person standing (stride 0), or with one foot or the other lifted (1 and 2). */
export function pictureOf(look: Look, facing: Direction, stride: number): OffscreenCanvas {
  const known = pictures.get(look) ?? new Map<string, OffscreenCanvas>();
  const key = `${facing} ${stride}`;
  const picture = known.get(key) ?? paintPerson(look, facing, stride);
  pictures.set(look, known.set(key, picture));
  return picture;
}

function paintPerson({ hair, coat, skin }: Look, facing: Direction, stride: number): OffscreenCanvas {
  const colours: Record<string, string> = {
    o: OUTLINE,
    e: OUTLINE,
    h: hair,
    c: coat,
    s: skin,
    b: "#7a5236",
    r: "#f09a8a",
  };
  const canvas = new OffscreenCanvas(PERSON.width, PERSON.height);
  const context = canvas.getContext("2d") as OffscreenCanvasRenderingContext2D;
  if (/left/i.test(facing)) context.setTransform(-1, 0, 0, 1, PERSON.width, 0);
  context.fillStyle = OUTLINE;
  context.fillRect(4, LEGS_TOP, 2, stride === 1 ? 2 : 3);
  context.fillRect(8, LEGS_TOP, 2, stride === 2 ? 2 : 3);

  const rows = (facing === "down" ? FRONT : facing === "up" ? BACK : SIDE).trim().split(/\s+/);
  const bob = stride === 0 ? 0 : 1;
  for (const [y, row] of rows.entries()) {
    for (const [x, letter] of [...row].entries()) {
      if (letter === ".") continue;
      context.fillStyle = colours[letter];
      context.fillRect(x, y + bob, 1, 1);
    }
  }
  return canvas;
}
