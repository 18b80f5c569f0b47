import { loadLevel } from "surefoot/level";
import { BufferAttribute, BufferGeometry } from "three";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";
import { createGlbWriter } from "../../testing/level-files.ts";
import { measureFresh } from "../fresh.ts";
import { median } from "../meters.ts";
import { createTerrain } from "../scenes.ts";
import type { Options, Report, Suite } from "../suite.ts";

const MAX_RATIO = 2;
const MAX_SPAWN_MS = 100;
const ROUNDS = { quick: 5, full: 21 };
/** Squares of terrain, each of twice `cells` squared triangles. */
const LEVELS = {
  "10,000 triangles": { cells: 71, meshes: 1, isSmall: true },
  "100,000 triangles": { cells: 224, meshes: 1, isSmall: true },
  "1,000,000 triangles": { cells: 707, meshes: 1, isSmall: false },
  "1,000 meshes of 200": { cells: 10, meshes: 1000, isSmall: false },
};
const MESHES_IN_ROW = 32;

type Name = keyof typeof LEVELS;

/** With normals, as an exporter writes it. No two meshes are the same. */
function writeGlb(name: Name, hasSpawn: boolean): ArrayBuffer {
  const { cells, meshes: length } = LEVELS[name];
  const { store, finish } = createGlbWriter();
  const { positions, indices } = createTerrain(cells);
  const geometry = new BufferGeometry().setIndex(new BufferAttribute(indices, 1));
  geometry.setAttribute("position", new BufferAttribute(positions, 3)).computeVertexNormals();
  const meshes = Array.from({ length }, (_, i) => {
    const POSITION = store(
      "VEC3",
      Array.from(positions, (value) => value * (1 + i / length)),
    );
    const NORMAL = store("VEC3", Array.from(geometry.attributes.normal.array));
    return { primitives: [{ attributes: { POSITION, NORMAL }, indices: store("SCALAR", indices as Uint32Array) }] };
  });
  const place = (i: number): number[] => [(i % MESHES_IN_ROW) * cells, 0, Math.floor(i / MESHES_IN_ROW) * cells];
  const nodes: object[] = meshes.map((_, mesh) => ({ mesh, name: `Ground ${mesh}`, translation: place(mesh) }));
  return finish({ meshes, nodes: hasSpawn ? [...nodes, { name: "Spawn" }] : nodes });
}

async function timeLoad(load: () => Promise<unknown>): Promise<number> {
  const before = process.cpuUsage();
  await load();
  const { user, system } = process.cpuUsage(before);
  return (user + system) / 1000;
}

/** Milliseconds of CPU: with a spawn marked, with none, and for GLTFLoader. */
export async function measureLoads({ name, options }: { name: Name; options: Options }): Promise<number[]> {
  const [marked, unmarked] = [writeGlb(name, true), writeGlb(name, false)];
  const loads = [() => loadLevel(marked), () => loadLevel(unmarked), () => new GLTFLoader().parseAsync(marked, "")];
  const times: number[][] = loads.map(() => []);
  for (let round = 0; round < ROUNDS[options.quick ? "quick" : "full"]; round++) {
    for (const [i, load] of loads.entries()) times[i].push(await timeLoad(load));
  }
  return times.map(median);
}

async function run(options: Options): Promise<Report> {
  const names = Object.keys(LEVELS) as Name[];
  const jobs = names.map((name) => ({ name, options }));
  const results = await measureFresh(import.meta.url, measureLoads, jobs);
  const searches = results.flatMap(([marked, unmarked], i) => (LEVELS[names[i]].isSmall ? unmarked - marked : []));
  return {
    rows: results.map(([marked, unmarked, theirs], i) => ({
      level: names[i],
      "ms, spawn marked": marked,
      "ms, spawn found": unmarked,
      "ms, GLTFLoader": theirs,
    })),
    targets: [
      ...results.map(([marked, , theirs], i) => ({
        name: `loadLevel, ${names[i]}`,
        value: marked / theirs,
        atMost: MAX_RATIO,
        unit: "× GLTFLoader",
      })),
      { name: "Finding a spawn in a small level", value: Math.max(...searches), atMost: MAX_SPAWN_MS, unit: "ms" },
    ],
  };
}

export const suite: Suite = {
  name: "load",
  about: "Reading a GLB level, with a spawn marked and with none, beside three.js's GLTFLoader.",
  run,
};
