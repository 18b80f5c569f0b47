// Small glTF files made in memory, for tests of the level readers.

/** An outward-facing box with its foot on y = 0, 1 m each way. */
export const BOX_POSITIONS: number[] = [0, 1].flatMap((y) => [-0.5, y, -0.5, 0.5, y, -0.5, 0.5, y, 0.5, -0.5, y, 0.5]);
const BOX_FACES = [
  [0, 1, 2, 3],
  [7, 6, 5, 4],
  [0, 4, 5, 1],
  [1, 5, 6, 2],
  [2, 6, 7, 3],
  [3, 7, 4, 0],
];
export const BOX_INDICES: number[] = BOX_FACES.flatMap(([a, b, c, d]) => [a, b, c, a, c, d]);

export function dataUri(...arrays: ArrayBufferView[]): string {
  const bytes = Buffer.concat(arrays.map((array) => new Uint8Array(array.buffer)));
  return `data:application/octet-stream;base64,${bytes.toString("base64")}`;
}

/** A glTF whose mesh 0 is the box, and whose scene holds the nodes that have no parent. */
export function boxGltf(
  nodes: { children?: number[] }[],
  { positions = BOX_POSITIONS, indices = BOX_INDICES }: { positions?: number[]; indices?: number[] } = {},
): Record<string, unknown> {
  const children = new Set(nodes.flatMap((node) => node.children ?? []));
  const [positionBytes, indexBytes] = [positions.length * 4, indices.length * 4];
  return {
    asset: { version: "2.0" },
    scenes: [{ nodes: [...nodes.keys()].filter((index) => !children.has(index)) }],
    nodes,
    meshes: [{ primitives: [{ attributes: { POSITION: 0 }, indices: 1 }] }],
    accessors: [
      { bufferView: 0, componentType: 5126, type: "VEC3", count: positions.length / 3 },
      { bufferView: 1, componentType: 5125, type: "SCALAR", count: indices.length },
    ],
    bufferViews: [
      { buffer: 0, byteLength: positionBytes },
      { buffer: 0, byteOffset: positionBytes, byteLength: indexBytes },
    ],
    buffers: [
      { byteLength: positionBytes + indexBytes, uri: dataUri(new Float32Array(positions), new Uint32Array(indices)) },
    ],
  };
}

/** Text, or anything else as JSON, in UTF-8. */
export function bytesOf(content: unknown): Uint8Array {
  return new TextEncoder().encode(typeof content === "string" ? content : JSON.stringify(content));
}

type Json = Record<string, unknown>;

const COMPONENT_TYPES: Record<string, number> = { Uint16Array: 5123, Uint32Array: 5125, Float32Array: 5126 };
const WIDTHS = { SCALAR: 1, VEC3: 3, VEC4: 4, MAT4: 16 };

/** Gathers the binary parts of a GLB. */
export interface GlbWriter {
  /** Returns the new accessor's index. */
  store(type: keyof typeof WIDTHS, values: number[] | Uint16Array | Uint32Array): number;
  /** Unless `json` has scenes, it gets one of the nodes that have no parent. */
  finish(json: Json & { nodes: { children?: number[] }[] }): ArrayBuffer;
}

export function createGlbWriter(): GlbWriter {
  const chunks: Buffer[] = [];
  const accessors: Json[] = [];
  const bufferViews: Json[] = [];
  const pad = (bytes: Buffer, fill: number): Buffer => Buffer.concat([bytes, Buffer.alloc(-bytes.length & 3, fill)]);
  const words = (...values: number[]): Buffer => Buffer.from(Uint32Array.from(values).buffer);
  let byteOffset = 0;
  return {
    store(type, values): number {
      const array = Array.isArray(values) ? Float32Array.from(values) : values;
      const bound = (pick: typeof Math.min): number[] =>
        Array.from({ length: WIDTHS[type] }, (_, part) => {
          let most = array[part];
          for (let at = part; at < array.length; at += WIDTHS[type]) most = pick(most, array[at]);
          return most;
        });
      const bufferView = bufferViews.push({ buffer: 0, byteOffset, byteLength: array.byteLength }) - 1;
      chunks.push(pad(Buffer.from(array.buffer), 0));
      byteOffset += chunks[bufferView].length;
      const [componentType, count] = [COMPONENT_TYPES[array.constructor.name], array.length / WIDTHS[type]];
      return accessors.push({ bufferView, componentType, type, count, min: bound(Math.min), max: bound(Math.max) }) - 1;
    },
    finish(json): ArrayBuffer {
      const { asset, scenes } = boxGltf(json.nodes);
      const whole = { asset, scenes, ...json, accessors, bufferViews, buffers: [{ byteLength: byteOffset }] };
      const text = pad(Buffer.from(JSON.stringify(whole)), 32);
      const header = words(0x46546c67, 2, 28 + text.length + byteOffset, text.length, 0x4e4f534a);
      return new Uint8Array(Buffer.concat([header, text, words(byteOffset, 0x4e4942), ...chunks])).buffer;
    },
  };
}

/** OBJ lines for some faces of a box between two corners. It writes all eight vertices, unless they are `shared`. */
export function objBox(min: number[], max: number[], { faces = [0, 1, 2, 3, 4, 5], shared = false } = {}): string {
  const corner = (vertex: number, axis: number): number => (BOX_POSITIONS[3 * vertex + axis] > 0 ? max : min)[axis];
  const vertices = Array.from({ length: 8 }, (_, vertex) => `v ${[0, 1, 2].map((it) => corner(vertex, it)).join(" ")}`);
  const lines = faces.map((face) => `f ${BOX_FACES[face].map((vertex) => vertex - 8).join(" ")}`);
  return [...(shared ? [] : vertices), ...lines, ""].join("\n");
}
