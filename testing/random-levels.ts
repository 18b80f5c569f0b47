// Seeded glTF levels that use all that a loader may rename, split, share or add to.
import { BOX_INDICES, BOX_POSITIONS, createGlbWriter } from "./level-files.ts";
import { createRandom } from "./random.ts";

interface Node {
  [field: string]: unknown;
  name?: string;
  children?: number[];
}

const NAMES = [
  ...["Slab", "Slab", "Slab_1", "Slab.001", "Old wall [west]", "a/b:c", "Bühne", "Water tower", "Rock", "UCX_Rock_01"],
  ...["Trigger_goal", "Trigger goal.002", "Pool water", "Ladder", "Wall-colonly", "Fern_nocol", "Trunk-col"],
  ...["Sketch-noimp", "Spawn", "Spawn Points", "enemy_spawn", "Rink ice", "Run_conveyor", "Shelf_oneway"],
];
const MESH_NAMES = ["", "", "Cube", "Cube", "Cube.001", "Water", "Trigger_mesh", "Fence-colonly", "Slab"];
const SCENE_NAMES = ["", "Scene", "Water", "Trigger test", "Cave_ice", "Collision", "Slab", "Spawn"];
const PROPERTIES = [
  { name: "The bakery" },
  { collision: false },
  { collision: "only" },
  { trigger: true, score: 3 },
  { type: "water", depth: 2 },
  { friction: 0.5, material: "wood" },
  { layers: 4 },
];

/** With `isAnimated`, some nodes go up in two seconds by the metres in their property `rise`. */
export function writeRandomLevel(seed: number, { isAnimated = false } = {}): ArrayBuffer {
  const random = createRandom("level", seed);
  const chance = (share: number): boolean => random() < share;
  const pick = <Item>(items: Item[]): Item => items[Math.floor(random(0, items.length))];
  const vector = (low: number, high: number): number[] => [0, 1, 2].map(() => random(low, high));
  const { store, finish } = createGlbWriter();
  const nodes: Node[] = [];
  const meshes: object[] = [];
  const skins: object[] = [];
  const animations: object[] = [];

  function addMesh(name: string, attributes: object, extra: object = {}, targets?: object[]): number {
    const halves = chance(0.5) ? [BOX_INDICES] : [BOX_INDICES.slice(0, 18), BOX_INDICES.slice(18)];
    const primitives = halves.map((it) => ({ attributes, targets, indices: store("SCALAR", Uint32Array.from(it)) }));
    return meshes.push({ name: name || undefined, primitives, ...extra }) - 1;
  }

  const box = { POSITION: store("VEC3", BOX_POSITIONS) };
  const packed = {
    POSITION: store(
      "VEC3",
      Uint16Array.from(BOX_POSITIONS, (it) => (it > 0 ? 16383 : 0)),
    ),
  };
  const shared = [0, 1, 2].map(() => addMesh(pick(MESH_NAMES), box, chance(0.2) ? { extras: { bounce: 9 } } : {}));

  function giveMesh(node: Node): void {
    const kind = pick(["shared", "shared", "shared", "own", "packed", "packed", "instanced", "morphed", "skinned"]);
    if (kind === "shared") node.mesh = pick(shared);
    else if (kind === "own") node.mesh = addMesh(pick(MESH_NAMES), box);
    else if (kind === "packed") {
      const piece = { mesh: addMesh("", packed), translation: [-0.5, 0, -0.5], scale: Array(3).fill(1 / 16383) };
      node.children = [nodes.push(piece) - 1];
    } else if (kind === "instanced") {
      const TRANSLATION = store("VEC3", [...vector(-3, 3), ...vector(-3, 3), 0, 0, 0]);
      const attributes = { TRANSLATION, SCALE: store("VEC3", [1, 1, 1, 0, 0, 0, 2, 1, 1]) };
      Object.assign(node, { mesh: pick(shared), extensions: { EXT_mesh_gpu_instancing: { attributes } } });
    } else if (kind === "morphed") {
      node.mesh = addMesh(pick(MESH_NAMES), box, { weights: [0.5] }, [box]);
      if (chance(0.5)) node.weights = [2];
    } else giveSkin(node);
  }

  function giveSkin(node: Node): void {
    const joints = [0, 1].map(() => nodes.push({ name: "Bone", translation: vector(-0.2, 0.2) }) - 1);
    if (chance(0.3)) nodes[joints[1]].mesh = pick(shared);
    const each = (values: (vertex: number) => number[]): number[] => [...Array(8).keys()].flatMap(values);
    const JOINTS_0 = store("VEC4", Uint16Array.from(each(() => [0, 1, 0, 0])));
    const WEIGHTS_0 = store(
      "VEC4",
      each((vertex) => (vertex < 4 ? [1, 0, 0, 0] : [0.25, 0.75, 0, 0])),
    );
    const mesh = addMesh(pick(MESH_NAMES), { ...box, JOINTS_0, WEIGHTS_0 });
    Object.assign(node, { mesh, skin: skins.push({ joints }) - 1, children: joints });
  }

  function animate(node: number, from: number[]): void {
    const rise = random(1, 5);
    const output = store("VEC3", [...from, from[0], from[1] + rise, from[2]]);
    nodes[node].extras = { ...(nodes[node].extras as object), rise };
    const channels = [{ sampler: 0, target: { node, path: "translation" } }];
    animations.push({ channels, samplers: [{ input: store("SCALAR", [0, 2]), output }] });
  }

  function addNode(depth: number): number {
    const node: Node = { name: chance(0.8) ? pick(NAMES) : undefined };
    const index = nodes.push(node) - 1;
    const [translation, angle] = [vector(-6, 6), random(-1, 1)];
    const scale = chance(0.05) ? [0, 0, 0] : vector(0.6, 1.5).map((it) => (chance(0.1) ? -it : it));
    if (chance(0.85)) Object.assign(node, { translation, scale, rotation: [0, Math.sin(angle), 0, Math.cos(angle)] });
    if (chance(0.3)) node.extras = pick(PROPERTIES);
    if (chance(0.7)) giveMesh(node);
    if (chance(0.1)) node.camera = 0;
    if (chance(0.1)) node.extensions = { ...(node.extensions as object), KHR_lights_punctual: { light: 0 } };
    if (isAnimated && node.translation && node.skin === undefined && chance(0.3)) animate(index, translation);
    while (depth < 3 && chance(0.4)) node.children = [...(node.children ?? []), addNode(depth + 1)];
    return index;
  }

  const floor = nodes.push({ name: "Floor", mesh: shared[0], translation: [0, -30, 0], scale: [6, 1, 6] }) - 1;
  const roots = [floor, ...Array.from({ length: 6 }, () => addNode(1))];
  const scenes = [{ name: pick(SCENE_NAMES), extras: chance(0.2) ? pick(PROPERTIES) : undefined, nodes: roots }];
  if (chance(0.3)) scenes.unshift({ name: "Draft", extras: undefined, nodes: [floor, addNode(1)] });
  return finish({
    ...{ scene: scenes.length - 1, scenes, nodes, meshes, skins, animations },
    cameras: [{ type: "perspective", perspective: { yfov: 1, znear: 0.1 } }],
    extensionsUsed: ["KHR_lights_punctual", "EXT_mesh_gpu_instancing", "KHR_mesh_quantization"],
    extensions: { KHR_lights_punctual: { lights: [{ type: "spot", spot: {} }] } },
  });
}
