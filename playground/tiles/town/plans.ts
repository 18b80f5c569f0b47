import { type GridLayer, type GridMap, type LayerTransition, TileFlag } from "surefoot/grid";

/**
 * A map as rows of letters.
 *
 *     . grass    , flowers   : path      p paving    c cabbages   * snow      _ cave floor   = planks   s stairs
 *     T tree     H house     F fountain  f fence     x crate      o rock      # [ ] cliff    ~ water    Y crystal
 *     i ice      v ledge     C cave      L ladder    $ chest      W cave wall                > < A V conveyors
 */
export interface Plan {
  rows: string[];
  /** What lies under rocks and the like. */
  ground: string;
  /** A high bridge from west to east. Its first and last tiles rest on the ground. */
  deck?: { x: number; y: number; length: number };
}

export const TOWN: Plan = {
  ground: ".",
  deck: { x: 9, y: 5, length: 6 },
  rows: [
    "TTTTTTTTTTTTTTTTTTTTTT~~TTTTTTTT",
    "TT.HHHH.T.[::].T..###T~~T******T",
    "T,.HHHH...[::]..,.#C#.~~**iiii*T",
    "T..HHHH.,.[::].....:..~~*iioii*T",
    "T..,:.....[::].....:.,~~*iiiiioT",
    "T...::::::[::]:::::::.~~*oiiii*T",
    "T,....:...[::]..,...:.~~**iiio*T",
    "T#vvv#s####::###vvv#s#~~T******T",
    "T.....:....::.......:.~~..,:...T",
    "T.HHHH:.,..::...HHHH:.~~...:..TT",
    "T.HHHH:..pppppp.HHHH:,~~.,.:...T",
    "T.HHHH:..pppppp.HHHH:.~~...:...T",
    "T,.::::::ppFFpp:::::::==::::.,.T",
    "T........ppFFpp..,....~~.......T",
    "T.fffff..pppppp......~~~.>>>>V.T",
    "T.fcccf.,..::...T...~~~..Axx.V.T",
    "T.fccc.....::.,....~~~..,..<<<.T",
    "T.fffff.T..::.....,~~.......,.xT",
    "TT...,.TT..::..T...~~.T.......TT",
    "TTTTTTTTTTTTTTTTTTT~~TTTTTTTTTTT",
  ],
};

export const CAVE: Plan = {
  ground: "_",
  rows: [
    "WWWWWWWWWWWWWWW",
    "WWWWY__$__YWWWW",
    "WWY_________YWW",
    "W~~oiioioioo~~W",
    "W~~iioiiiiii~~W",
    "W~~ioiiiiiii~~W",
    "W~~iiiioioii~~W",
    "WY___________YW",
    "WWW__Y___o__WWW",
    "WWWWW__L__WWWWW",
    "WWWWWWWWWWWWWWW",
  ],
};

const SOLID = "THFfxo#[]~Y$W";
const FLAGS: Record<string, number> = {
  i: TileFlag.ice,
  v: TileFlag.ledgeDown,
  ">": TileFlag.conveyorRight,
  "<": TileFlag.conveyorLeft,
  A: TileFlag.conveyorUp,
  V: TileFlag.conveyorDown,
};
/** Dearer than paths, so that routes keep to those where they can. */
const ROUGH = ".,c";
const ROUGH_COST = 1.5;

export function buildMap(plan: Plan): GridMap {
  const size = { width: plan.rows[0].length, height: plan.rows.length };
  const letters = [...plan.rows.join("")];
  const flags = letters.map((letter) => (SOLID.includes(letter) ? TileFlag.solid : (FLAGS[letter] ?? 0)));
  const costs = letters.map((letter) => (ROUGH.includes(letter) ? ROUGH_COST : 1));
  const ground = { name: "ground", chunks: [{ x: 0, y: 0, ...size, flags, costs }] };
  if (!plan.deck) return { ...size, layers: [ground] };
  const { layer, transitions } = buildBridge(plan.deck);
  return { ...size, layers: [ground, layer], transitions, gaps: "solid" };
}

/** Stepping onto either end leads up to the bridge's layer, and stepping off an end leads down again. */
function buildBridge({ x, y, length }: NonNullable<Plan["deck"]>): {
  layer: GridLayer;
  transitions: LayerTransition[];
} {
  const ends = [x, x + length - 1];
  const landings = ends.flatMap((end, i) => [
    { x: end, y: y - 1 },
    { x: end, y: y + 1 },
    { x: i === 0 ? end - 1 : end + 1, y },
  ]);
  const chunks = [
    { x, y, width: length, height: 1, flags: new Uint16Array(length) },
    ...landings.map((tile) => ({ ...tile, width: 1, height: 1, flags: [0] })),
  ];
  const transitions = [
    ...ends.map((end) => ({ x: end, y, from: "ground", to: "bridge" })),
    ...landings.map((tile) => ({ ...tile, from: "bridge", to: "ground" })),
  ];
  return { layer: { name: "bridge", chunks }, transitions };
}
