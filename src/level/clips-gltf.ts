// Reads the nodes and animations of a glTF. Meshes are never fetched or unpacked.
import * as v from "valibot";
import type { Rig, RigAnimation, RigNode, RigTrack } from "../animation/rig.ts";
import { damaged, LevelError, quote } from "./errors.ts";
import { decodeText } from "./format.ts";
import { type GltfData, openData, remember } from "./gltf/data.ts";
import { lookUp, parseGltf, unpackGlb } from "./gltf/document.ts";
import type { Gltf, GltfNode } from "./gltf/schema.ts";
import { MAX_NODE_DEPTH } from "./limits.ts";
import { isMirrored } from "./matrix.ts";
import type { ReadSibling } from "./source.ts";

const MAX_CLIPS = 2000;
const FLOAT = 5126;
const FLOAT_BYTES = 4;

const index = v.pipe(v.number(), v.safeInteger(), v.minValue(0));
const animationSchema = v.object({
  name: v.fallback(v.string(), ""),
  channels: v.array(v.object({ sampler: index, target: v.object({ node: v.optional(index), path: v.string() }) })),
  samplers: v.array(
    v.object({ input: index, output: index, interpolation: v.optional(v.picklist(["LINEAR", "STEP", "CUBICSPLINE"])) }),
  ),
});
const fileSchema = v.object({ animations: v.optional(v.array(animationSchema), []) });
type GltfAnimation = v.InferOutput<typeof animationSchema>;

/** The JSON is known to parse, but for any padding after it. */
function parseAnimations(json: Uint8Array): GltfAnimation[] {
  const text = decodeText(json);
  const file: unknown = JSON.parse(text.slice(0, text.lastIndexOf("}") + 1));
  const { success, output, issues } = v.safeParse(fileSchema, file, { abortEarly: true });
  if (!success) {
    throw new LevelError(`${v.getDotPath(issues[0])} is not valid glTF: ${quote(issues[0].message)}. Export it again.`);
  }
  if (output.animations.length <= MAX_CLIPS) return output.animations;
  throw new LevelError(`${output.animations.length} clips is over the limit of ${MAX_CLIPS}. Export fewer.`);
}

/** glTF promises that a node's matrix has no shear. */
function splitMatrix(m: number[]): Pick<RigNode, "translation" | "rotation" | "scale"> {
  const scale = [0, 4, 8].map((at) => Math.sqrt(m[at] * m[at] + m[at + 1] * m[at + 1] + m[at + 2] * m[at + 2]));
  if (isMirrored(m)) scale[0] = -scale[0];
  const [[xx, xy, xz], [yx, yy, yz], [zx, zy, zz]] = scale.map((size, axis) =>
    m.slice(4 * axis, 4 * axis + 3).map((part) => part / (size || 1)),
  );
  // Each row is the quaternion times one of its parts. The row of the largest part is the most exact.
  const rows = [
    [1 + xx - yy - zz, xy + yx, xz + zx, yz - zy],
    [xy + yx, 1 - xx + yy - zz, yz + zy, zx - xz],
    [xz + zx, yz + zy, 1 - xx - yy + zz, xy - yx],
    [yz - zy, zx - xz, xy - yx, 1 + xx + yy + zz],
  ];
  const sizes = rows.map((row, part) => row[part]);
  return { translation: m.slice(12, 15), rotation: rows[sizes.indexOf(Math.max(...sizes))], scale };
}

/** Puts parents before children. `places` gives each of the file's nodes its new index. */
function sortNodes({ nodes: given }: Gltf): { nodes: RigNode[]; places: Map<number, number> } {
  const nodes: RigNode[] = [];
  const places = new Map<number, number>();
  function visit(at: number, parent: number, depth: number): void {
    const { name, children, matrix, translation, rotation, scale }: GltfNode = lookUp(given, at, "node");
    if (places.has(at)) throw damaged(`${quote(name)} is in a cycle or has two parents`);
    if (depth > MAX_NODE_DEPTH) {
      throw new LevelError(`its nodes are nested deeper than the limit of ${MAX_NODE_DEPTH}. Flatten the hierarchy.`);
    }
    const place =
      nodes.push({ name, parent, ...(matrix ? splitMatrix(matrix) : { translation, rotation, scale }) }) - 1;
    places.set(at, place);
    for (const child of children) visit(child, place, depth + 1);
  }
  const children = new Set(given.flatMap((node) => node.children));
  for (const at of given.keys()) if (!children.has(at)) visit(at, -1, 1);
  if (nodes.length < given.length) throw damaged("its nodes form a cycle");
  return { nodes, places };
}

async function readTimes(data: GltfData, at: number): Promise<Float32Array> {
  const { bufferView, byteOffset, count, componentType, type } = lookUp(data.gltf.accessors, at, "accessor");
  if (type !== "SCALAR" || componentType !== FLOAT || bufferView === undefined || count === 0) {
    throw damaged(`accessor ${at} does not hold the times of keys`);
  }
  const bytes = await data.readView(bufferView);
  const stride = data.gltf.bufferViews[bufferView].byteStride || FLOAT_BYTES;
  const end = byteOffset + (count - 1) * stride + FLOAT_BYTES;
  if (end > bytes.length) throw damaged(`buffer view ${bufferView} has ${bytes.length} bytes, and ${end} are needed`);
  data.reserve(count * FLOAT_BYTES);
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const times = new Float32Array(count).map((_, key) => view.getFloat32(byteOffset + key * stride, true));
  if (times.every((time, key) => Number.isFinite(time) && (key === 0 || time >= times[key - 1]))) return times;
  throw damaged(`the times in accessor ${at} do not rise`);
}

/** Reads a glTF or GLB as a rig. A clip with no name is called as three.js calls it: "animation_0". */
export async function readRig(bytes: Uint8Array, isGlb: boolean, readSibling: ReadSibling): Promise<Rig> {
  const { json, binary } = isGlb ? unpackGlb(bytes) : { json: bytes, binary: undefined };
  const gltf = parseGltf(json);
  const data = openData(gltf, binary, readSibling);
  const getTimes = remember((at: number) => readTimes(data, at));
  const { nodes, places } = sortNodes(gltf);

  async function readAnimation({ name, channels, samplers }: GltfAnimation, at: number): Promise<RigAnimation> {
    const tracks: RigTrack[] = [];
    let duration = 0;
    for (const { sampler, target } of channels) {
      const { input, output, interpolation } = lookUp(samplers, sampler, "sampler");
      const times = await getTimes(input);
      duration = Math.max(duration, times[times.length - 1]);
      const { path } = target;
      if (target.node === undefined || (path !== "translation" && path !== "rotation" && path !== "scale")) continue;
      lookUp(gltf.nodes, target.node, "node");
      const values = await data.readAccessor(output, path === "rotation" ? "VEC4" : "VEC3");
      const keys = gltf.accessors[output].count / (interpolation === "CUBICSPLINE" ? 3 : 1);
      if (keys !== times.length)
        throw damaged(`${quote(name)} has a track with ${times.length} times and ${keys} values`);
      if (!values.every(Number.isFinite)) throw damaged(`${quote(name)} has a key that is not a finite number`);
      tracks.push({ node: places.get(target.node) ?? 0, path, times, values, interpolation });
    }
    return { name: name || `animation_${at}`, duration, tracks };
  }

  const animations: RigAnimation[] = [];
  for (const [at, animation] of parseAnimations(json).entries()) animations.push(await readAnimation(animation, at));
  return { nodes, animations };
}
