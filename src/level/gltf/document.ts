import { getDotPath, safeParse } from "valibot";
import { damaged, LevelError, messageOf, quote } from "../errors.ts";
import { decodeText, EXPORT_ADVICE } from "../format.ts";
import { type Gltf, gltfSchema } from "./schema.ts";

const HEADER_BYTES = 12;
const CHUNK_HEADER_BYTES = 8;
const JSON_CHUNK = 0x4e4f534a;
const BINARY_CHUNK = 0x004e4942;

const SHAPE_EXTENSIONS =
  /^(KHR_draco_mesh_compression|(EXT|KHR)_meshopt_compression|KHR_mesh_quantization|EXT_mesh_gpu_instancing)$/;
/** Those that change no triangle, so that a file may require them. */
const OTHER_EXTENSIONS =
  /material|texture|light|image|technique|shader|audio|animation|xmp|webp|ktx|interactivity|node_(visi|selecta|hovera)bility/i;

/** Splits a GLB into its JSON and its buffer. */
export function unpackGlb(bytes: Uint8Array): { json: Uint8Array; binary?: Uint8Array } {
  if (bytes.length < HEADER_BYTES)
    throw damaged(`a GLB header takes ${HEADER_BYTES} bytes, and there are ${bytes.length}`);
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  checkVersion(String(view.getUint32(4, true)));
  const length = view.getUint32(8, true);
  if (length > bytes.length) throw damaged(`its header promises ${length} bytes, and there are ${bytes.length}`);

  let json: Uint8Array | undefined;
  let binary: Uint8Array | undefined;
  for (let at = HEADER_BYTES; at + CHUNK_HEADER_BYTES <= length && !(json && binary); ) {
    const start = at + CHUNK_HEADER_BYTES;
    const type = view.getUint32(at + 4, true);
    at = start + view.getUint32(at, true);
    if (at > length) throw damaged(`a chunk ends at byte ${at} of ${length}`);
    if (type === JSON_CHUNK) json ??= bytes.subarray(start, at);
    if (type === BINARY_CHUNK) binary ??= bytes.subarray(start, at);
  }
  if (!json) throw damaged("the GLB has no JSON chunk");
  return { json, binary };
}

export function parseGltf(bytes: Uint8Array): Gltf {
  const json = parseJson(decodeText(bytes)) as { asset?: { version?: unknown; minVersion?: unknown } } | null;
  const version = json?.asset?.version;
  if (typeof version !== "string" && typeof version !== "number") {
    throw new LevelError(`it is JSON but not glTF, as it has no asset.version. ${EXPORT_ADVICE}`);
  }
  checkVersion(String(version));
  const needed = String(json?.asset?.minVersion ?? "2.0");
  if (Number(needed) > 2) throw new LevelError(`it needs a reader of glTF ${quote(needed)}. ${EXPORT_ADVICE}`);

  const { success, output, issues } = safeParse(gltfSchema, json, { abortEarly: true });
  if (!success) {
    throw new LevelError(`${getDotPath(issues[0])} is not valid glTF: ${quote(issues[0].message)}. Export it again.`);
  }
  const unknown = output.extensionsRequired.find(
    (name) => !SHAPE_EXTENSIONS.test(name) && !OTHER_EXTENSIONS.test(name),
  );
  if (unknown)
    throw new LevelError(`it requires the extension ${quote(unknown)}, which is not supported. Export without it.`);
  return output;
}

/** The item that another part of the file refers to by index. */
export function lookUp<Item>(items: Item[], index: number, kind: string): Item {
  if (index >= items.length) throw damaged(`it refers to ${kind} ${index}, but has only ${items.length}`);
  return items[index];
}

/** The indices of the nodes that have no parent, in any scene or none. */
export function listRoots({ nodes }: Gltf): number[] {
  const children = new Set(nodes.flatMap((node) => node.children));
  return [...nodes.keys()].filter((index) => !children.has(index));
}

function parseJson(text: string): unknown {
  try {
    // Some exporters pad a GLB's JSON with zeros, not spaces.
    const padding = text.indexOf("\0", text.lastIndexOf("}"));
    return JSON.parse(padding < 0 ? text : text.slice(0, padding));
  } catch (error) {
    throw damaged(`its JSON is not valid (${messageOf(error).replace(/\s+/g, " ")})`);
  }
}

function checkVersion(version: string): void {
  if (!/^2(\.|$)/.test(version)) throw new LevelError(`it is glTF version ${quote(version)}, not 2. ${EXPORT_ADVICE}`);
}
