// Small glTF files made in memory, for tests of the level readers.

/** An outward-facing box with its foot on y = 0, 1 m each way. */
const BOX_POSITIONS = [0, 1].flatMap((y) => [-0.5, y, -0.5, 0.5, y, -0.5, 0.5, y, 0.5, -0.5, y, 0.5]);
const BOX_FACES = [
  [0, 1, 2, 3],
  [7, 6, 5, 4],
  [0, 4, 5, 1],
  [1, 5, 6, 2],
  [2, 6, 7, 3],
  [3, 7, 4, 0],
];
const BOX_INDICES = BOX_FACES.flatMap(([a, b, c, d]) => [a, b, c, a, c, d]);

export function dataUri(...arrays: ArrayBufferView[]): string {
  const bytes = Buffer.concat(arrays.map((array) => new Uint8Array(array.buffer)));
  return `data:application/octet-stream;base64,${bytes.toString("base64")}`;
}

/** A glTF whose mesh 0 is the box, and whose scene holds the nodes that have no parent. */
export function boxGltf(
  nodes: { children?: number[] }[],
  { positions = BOX_POSITIONS, indices = BOX_INDICES } = {},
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
