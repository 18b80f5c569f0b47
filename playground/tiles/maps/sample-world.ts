// A Tiled world of several maps, written out as the files that a visitor might drop.
import { createBrush, SIZE } from "../town/brush.ts";
import { FLOORS } from "../town/floors.ts";
import { TOWN } from "../town/plans.ts";
import { PROPS } from "../town/props.ts";
import type { MapFiles } from "./files.ts";

export const SAMPLE_WORLD = "valley.world";

/** Each map's top-left tile and its rows, in the town's letters. `@` is the start. */
const MAPS: Record<string, [x: number, y: number, rows: string]> = {
  meadow: [
    0,
    0,
    `TTTTT..:..TTTT
     TT.....:...,.T
     T..,...:......
     ....cc.:..,...
     ....cc.:......
     :::::::@::::::
     .,.....:...ff.
     .......:.,....
     T...,..:.....T
     TTT....:...TTT`,
  ],
  forest: [
    -11,
    2,
    `TTTTTTTTTTT
     TT..T...T..
     T.,...T....
     T.$::::::::
     T..T....T..
     TT...T,...T
     T..T....T.T
     TTTTTTTTTTT`,
  ],
  lake: [
    14,
    -1,
    `TTTTTTTTTTTTT
     T..~~~~~~...T
     T.~~~~~~~~.,T
     ..~~~~~~~~~.T
     .,~~~~~~~~~.T
     ..~~~~~~~~..T
     ::========:$T
     ..~~~~~~~~..T
     ...~~~~~~.,.T
     T,..~~~~....T
     TTTTTTTTTTTTT`,
  ],
  snowfield: [
    2,
    -7,
    `oooooooooo
     o**iiii**o
     o*iiioii*o
     o*iiiiii*o
     o*ioiiii*o
     o********o
     ooo*****oo`,
  ],
  farm: [
    1,
    10,
    `TT....:...TT
     Tvvvvv:vvvvT
     T.ccc.:.xx.T
     T.ccc.:..x.T
     T,....:...,T
     TTTTTTTTTTTT`,
  ],
};

/** The tileset, in order. */
const LETTERS = [...".,:~=*ivcTfxo$"];
const PROPERTIES: Record<string, object> = { "~": { solid: true }, i: { ice: true }, v: { ledge: "down" } };
/** Props stand on grass, but rocks on snow. */
const UNDER: Record<string, string> = { o: "*", "@": ":" };

export async function createSampleWorld(): Promise<MapFiles> {
  const maps = Object.entries(MAPS).map(([name, [x, y, text]]) => {
    const rows = text.split(/\s+/);
    const place = { x: x * SIZE, y: y * SIZE, width: rows[0].length * SIZE, height: rows.length * SIZE };
    return { file: toFile(`${name}.tmj`, writeMap(name, rows)), place };
  });
  const entries = maps.map(({ file, place }) => ({ fileName: file.name, ...place }));
  const main = toFile(SAMPLE_WORLD, { type: "world", maps: entries });
  return { main, files: [main, ...maps.map(({ file }) => file), await paintTileset()], options: {} };
}

function toFile(name: string, content: object): File {
  return new File([JSON.stringify(content)], name);
}

function writeMap(name: string, rows: string[]): object {
  const size = { width: rows[0].length, height: rows.length };
  const letters = [...rows.join("")];
  const toGid = (letter: string): number => LETTERS.indexOf(letter) + 1;
  const ground = letters.map((letter) => toGid(UNDER[letter] ?? (letter in PROPS ? "." : letter)));
  const props = letters.map((letter) => (letter in PROPS ? toGid(letter) : 0));
  const at = letters.indexOf("@");
  const mark =
    at < 0
      ? { name, x: size.width >> 1, y: size.height >> 1 }
      : { name: "Start", x: at % size.width, y: Math.floor(at / size.width) };
  const tiles = LETTERS.map((letter, id) => ({ id, properties: PROPERTIES[letter] ?? {} }));
  const sheet = { image: "valley.png", columns: LETTERS.length, tilewidth: SIZE, tileheight: SIZE };
  return {
    ...size,
    tilewidth: SIZE,
    tileheight: SIZE,
    tilesets: [{ firstgid: 1, name: "valley", ...sheet, tiles }],
    layers: [
      { name: "Ground", ...size, data: ground },
      { name: "Obstacles", ...size, data: props },
      { name: "Places", type: "objectgroup", objects: [{ ...mark, point: true, x: mark.x * SIZE, y: mark.y * SIZE }] },
    ],
  };
}

/** With the town's painters, each told that its neighbours are like itself so that it paints no border. */
async function paintTileset(): Promise<File> {
  const canvas = new OffscreenCanvas(LETTERS.length * SIZE, SIZE);
  const context = canvas.getContext("2d") as OffscreenCanvasRenderingContext2D;
  for (const [column, letter] of LETTERS.entries()) {
    context.save();
    if (letter === "T") {
      // The town's trees are taller and wider than a tile.
      context.translate((column + 0.5) * SIZE, SIZE);
      context.scale(0.8, 0.8);
      context.translate(-(column + 0.5) * SIZE, -SIZE);
    }
    const brush = createBrush(context, TOWN, column, 0, 0);
    (PROPS[letter] ?? FLOORS[letter])({
      ...brush,
      near: (_, down, letters) => letters.includes(letter) && !(letter === "f" && down),
    });
    context.restore();
  }
  return new File([await canvas.convertToBlob()], "valley.png");
}
