// Tiled maps, drawn as text.
import { loadTileMap, type TileMap } from "surefoot/tilemap";

/** The property of each tile. Any other character is plain ground, and a space has no tile. */
const TILES: Record<string, [name: string, value: string]> = {
  "#": ["solid", "true"],
  "~": ["ice", "true"],
  _: ["ledge", "down"],
  "]": ["ledge", "right"],
  "<": ["conveyor", "left"],
  ">": ["conveyor", "right"],
  "^": ["conveyor", "up"],
  v: ["conveyor", "down"],
  "|": ["ge_collide_right", "true"],
};
/** The name of each object. In lower case, it is in a wall. */
const OBJECTS: Record<string, string> = { P: "Player", S: "Spawn", C: "Chest", E: "Exit", W: "Warp", L: "Light" };

function toProperties(properties: Record<string, unknown> = {}): string {
  const list = Object.entries(properties).map(([name, value]) => `<property name="${name}" value="${value}"/>`);
  return `<properties>${list.join("")}</properties>`;
}

/** `properties` are those of the objects, by their letter. */
export function drawTmx(rows: readonly string[], properties: Record<string, Record<string, unknown>> = {}): string {
  const width = rows[0].length;
  const signs = Object.keys(TILES);
  const cells = [...rows.join("")];
  const tiles = Object.values(TILES).map(
    ([name, value], id) => `<tile id="${id + 1}">${toProperties({ [name]: value })}</tile>`,
  );
  const gids = cells.map((sign) => (sign === " " ? 0 : 2 + signs.indexOf(/[pscewl]/.test(sign) ? "#" : sign)));
  const objects = cells.flatMap((sign, at) => {
    const name = OBJECTS[sign.toUpperCase()];
    const box = `x="${16 * (at % width)}" y="${16 * Math.floor(at / width)}" width="16" height="16"`;
    return name ? `<object id="${at + 1}" name="${name}" ${box}>${toProperties(properties[sign])}</object>` : [];
  });
  return `<map width="${width}" height="${rows.length}" tilewidth="16" tileheight="16">
    <tileset firstgid="1" columns="16"><image source="tiles.png"/>${tiles.join("")}</tileset>
    <layer name="Ground"><data encoding="csv">${gids}</data></layer>
    <objectgroup name="Things">${objects.join("")}</objectgroup>
  </map>`;
}

export function drawMap(...drawing: Parameters<typeof drawTmx>): Promise<TileMap> {
  return loadTileMap(new Blob([drawTmx(...drawing)]));
}
