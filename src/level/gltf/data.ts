// Reads the binary side of a glTF on demand, so that what only the renderer needs is never fetched or unpacked.
import { memoize } from "../../base/memoize.ts";
import { damaged, messageOf, quote } from "../errors.ts";
import { checkLimit, MAX_BYTES } from "../limits.ts";
import type { ReadSibling } from "../source.ts";
import { lookUp } from "./document.ts";
import type { Gltf, GltfAccessor, GltfMeshopt } from "./schema.ts";

export type Values = Float32Array | Uint32Array;

type Stored = Values | Int8Array | Uint8Array | Int16Array | Uint16Array;

type Storage = new (length: number) => Values;

export interface GltfData {
  gltf: Gltf;
  readView(index: number): Promise<Uint8Array>;
  /** Unsigned integers for "SCALAR", as indices are, and floats otherwise. */
  readAccessor(index: number, type: AccessorType): Promise<Values>;
  /** The same, but it may be a view of the file's own bytes, so do not keep or change it. */
  peekAccessor(index: number, type: AccessorType): Promise<Values>;
  /** A "SCALAR" accessor as floats. */
  readTimes(index: number): Promise<Float32Array>;
  /** Counts bytes about to be allocated, and refuses a small file that unpacks to too many. */
  reserve(bytes: number): void;
}

interface Component {
  bytes: number;
  /** The value that stands for 1 when normalised. */
  unit: number;
  array: new (buffer: ArrayBufferLike, byteOffset: number, length: number) => Stored;
}

const WIDTHS = { SCALAR: 1, VEC3: 3, VEC4: 4, MAT4: 16 };
type AccessorType = keyof typeof WIDTHS;

const COMPONENTS: Record<number, Component> = {
  5120: { bytes: 1, unit: 127, array: Int8Array },
  5121: { bytes: 1, unit: 255, array: Uint8Array },
  5122: { bytes: 2, unit: 32767, array: Int16Array },
  5123: { bytes: 2, unit: 65535, array: Uint16Array },
  5125: { bytes: 4, unit: 1, array: Uint32Array },
  5126: { bytes: 4, unit: 1, array: Float32Array },
};

export function openData(gltf: Gltf, binary: Uint8Array | undefined, readSibling: ReadSibling): GltfData {
  let reserved = 0;
  const readUri = memoize(async (uri: string) => {
    const bytes = await readSibling(uri);
    data.reserve(bytes.length);
    return bytes;
  });

  async function readRange(range: { buffer: number; byteOffset: number; byteLength: number }): Promise<Uint8Array> {
    const { uri } = lookUp(gltf.buffers, range.buffer, "buffer");
    // Only the first buffer can be a GLB's own. A later one with no URI stands in for compressed data.
    const own = range.buffer === 0 ? binary : undefined;
    const bytes = uri === undefined ? own : await readUri(uri);
    const name = `buffer ${uri === undefined || uri.startsWith("data:") ? range.buffer : quote(uri)}`;
    if (!bytes) throw damaged(`${name} has no data`);
    const end = range.byteOffset + range.byteLength;
    if (end > bytes.length) throw damaged(`${name} has ${bytes.length} bytes, and ${end} are needed`);
    // A server's page for a missing file is often long enough to pass for vertices.
    if (/^<(!doctype|html)/i.test(String.fromCharCode(...bytes.subarray(0, 9)))) throw damaged(`${name} is a web page`);
    return bytes.subarray(range.byteOffset, end);
  }

  const readView = memoize(async (index: number) => {
    const view = lookUp(gltf.bufferViews, index, "buffer view");
    const packed = view.extensions?.EXT_meshopt_compression ?? view.extensions?.KHR_meshopt_compression;
    if (!packed) return readRange(view);
    data.reserve(packed.count * packed.byteStride);
    return decodeMeshopt(await readRange(packed), packed);
  });
  const findStorage = (index: number): Storage =>
    gltf.accessors[index].type === "SCALAR" ? Uint32Array : Float32Array;
  const readValues = memoize((index: number) => decodeAccessor(data, index, findStorage(index)));
  const peekValues = memoize((index: number) => decodeAccessor(data, index, findStorage(index), true));

  function checkType(index: number, type: AccessorType): void {
    const found = lookUp(gltf.accessors, index, "accessor").type;
    if (found !== type) throw damaged(`accessor ${index} is ${quote(found)} where ${type} is needed`);
  }

  const data: GltfData = {
    gltf,
    readView,
    readAccessor(index, type) {
      checkType(index, type);
      return readValues(index);
    },
    peekAccessor(index, type) {
      checkType(index, type);
      return peekValues(index);
    },
    readTimes: memoize(async (index: number) => {
      checkType(index, "SCALAR");
      return (await decodeAccessor(data, index, Float32Array)) as Float32Array;
    }),
    reserve(bytes) {
      reserved += bytes;
      checkLimit(reserved, MAX_BYTES, "bytes of unpacked data");
    },
  };
  return data;
}

/** Brings normalised integers into the range -1 to 1, in place. */
export function normalize(values: Values, { normalized, componentType }: GltfAccessor): void {
  const { unit } = componentOf(componentType);
  if (!normalized || unit === 1 || values instanceof Uint32Array) return;
  for (let at = 0; at < values.length; at++) values[at] = Math.max(values[at] / unit, -1);
}

async function decodeAccessor(data: GltfData, index: number, storage: Storage, mayShare = false): Promise<Values> {
  const accessor = data.gltf.accessors[index];
  const { bufferView, count, sparse } = accessor;
  const width = WIDTHS[accessor.type as AccessorType];
  const values =
    bufferView === undefined
      ? allocate(data, count * width, storage)
      : await readElements(data, { ...accessor, bufferView }, width, storage, mayShare && !sparse);

  if (sparse) {
    const targets = await readElements(data, { ...sparse.indices, count: sparse.count }, 1, Uint32Array);
    const changes = await readElements(data, { ...accessor, ...sparse.values, count: sparse.count }, width, storage);
    targets.forEach((target, at) => {
      if (target >= count) throw damaged(`accessor ${index} replaces element ${target}, but has only ${count}`);
      values.set(changes.subarray(at * width, (at + 1) * width), target * width);
    });
  }
  normalize(values, accessor);
  return values;
}

async function readElements(
  data: GltfData,
  run: { bufferView: number; byteOffset: number; componentType: number; count: number },
  width: number,
  storage: Storage,
  mayShare = false,
): Promise<Values> {
  const { bufferView, byteOffset, count } = run;
  const bytes = await data.readView(bufferView);
  const component = componentOf(run.componentType);
  const size = component.bytes * width;
  const stride = data.gltf.bufferViews[bufferView].byteStride || size;
  const end = byteOffset + (count - 1) * stride + size;
  if (stride < size) throw damaged(`buffer view ${bufferView} has a stride of ${stride} for ${size}-byte elements`);
  if (end > bytes.length) throw damaged(`buffer view ${bufferView} has ${bytes.length} bytes, and ${end} are needed`);

  if (count === 0) return new storage(0);

  const isAligned = (bytes.byteOffset + byteOffset) % component.bytes === 0 && stride % component.bytes === 0;
  const own = isAligned ? bytes.subarray(byteOffset, end) : packElements(bytes.subarray(byteOffset, end), size, stride);
  const stored = new component.array(own.buffer, own.byteOffset, own.length / component.bytes);
  const isPacked = stored.length === count * width;
  data.reserve(count * width * Float32Array.BYTES_PER_ELEMENT);
  if (mayShare && isPacked && stored instanceof storage) return stored;
  const values = new storage(count * width);
  if (isPacked) values.set(stored);
  else gatherElements(values, stored, width, stride / component.bytes);
  return values;
}

/** Copies the first `width` of every `step` values. */
function gatherElements(out: Stored, stored: Stored, width: number, step: number): void {
  for (let from = 0, to = 0; to < out.length; from += step) {
    for (let part = 0; part < width; part++) out[to++] = stored[from + part];
  }
}

/** A typed array can view only what is aligned, and not all exporters see to that. */
function packElements(bytes: Uint8Array, size: number, stride: number): Uint8Array {
  const packed = new Uint8Array(((bytes.length - size) / stride + 1) * size);
  gatherElements(packed, bytes, size, stride);
  return packed;
}

function allocate(data: GltfData, length: number, storage: Storage): Values {
  data.reserve(length * Float32Array.BYTES_PER_ELEMENT);
  return new storage(length);
}

function componentOf(type: number): Component {
  if (!(type in COMPONENTS)) throw damaged(`${type} is not a component type`);
  return COMPONENTS[type];
}

async function decodeMeshopt(bytes: Uint8Array, { count, byteStride, mode, filter }: GltfMeshopt): Promise<Uint8Array> {
  const { MeshoptDecoder } = await import("meshoptimizer/decoder");
  await MeshoptDecoder.ready;
  const out = new Uint8Array(count * byteStride);
  try {
    MeshoptDecoder.decodeGltfBuffer(out, count, byteStride, bytes, mode, filter);
  } catch (error) {
    throw damaged(`its meshopt data cannot be unpacked (${messageOf(error)})`);
  }
  return out;
}
