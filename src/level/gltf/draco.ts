import { damaged } from "../errors.ts";
import { checkTriangleCount } from "../limits.ts";
import type { GltfData } from "./data.ts";
import type { DecoderModule } from "./draco-types.ts";

const VALUE_BYTES = 4;

let loading: Promise<DecoderModule> | undefined;

/** A vertex attribute as floats. */
export interface DracoAttribute {
  values: Float32Array;
  /** Draco has its own flag for normalised integers, which only some writers set, and then it scales them itself. */
  isNormalized: boolean;
}

/** Unpacks the triangles of a Draco primitive. The decoder is loaded the first time that one is met. */
export async function decodeDraco(
  data: GltfData,
  bufferView: number,
  wanted: { name: string; id: number; width: number }[],
): Promise<{ attributes: DracoAttribute[]; corners: Uint32Array }> {
  const bytes = await data.readView(bufferView);
  const draco = await loadDecoder();
  const decoder = new draco.Decoder();
  const buffer = new draco.DecoderBuffer();
  const mesh = new draco.Mesh();

  /** Copies out what `write` puts in the decoder's memory. */
  function take(count: number, write: (size: number, pointer: number) => void): ArrayBufferLike {
    const size = count * VALUE_BYTES;
    data.reserve(size);
    const pointer = draco._malloc(size);
    write(size, pointer);
    const copy = draco.HEAPF32.buffer.slice(pointer, pointer + size);
    draco._free(pointer);
    return copy;
  }

  try {
    buffer.Init(new Int8Array(bytes.buffer, bytes.byteOffset, bytes.length), bytes.length);
    if (!decoder.DecodeBufferToMesh(buffer, mesh).ok()) throw damaged("its Draco data cannot be unpacked");
    checkTriangleCount(mesh.num_faces());
    const attributes = wanted.map(({ name, id, width }) => {
      const attribute = decoder.GetAttributeByUniqueId(mesh, id);
      // An id that is not there gives a wrapped null pointer.
      if (!attribute.ptr || attribute.num_components() !== width) throw damaged(`its Draco data has no ${name}`);
      const values = take(mesh.num_points() * width, (size, pointer) =>
        decoder.GetAttributeDataArrayForAllPoints(mesh, attribute, draco.DT_FLOAT32, size, pointer),
      );
      return { values: new Float32Array(values), isNormalized: attribute.normalized() };
    });
    const corners = take(mesh.num_faces() * 3, (size, pointer) => decoder.GetTrianglesUInt32Array(mesh, size, pointer));
    return { attributes, corners: new Uint32Array(corners) };
  } finally {
    for (const object of [mesh, buffer, decoder]) draco.destroy(object);
  }
}

/** In browsers, the `browser` field of package.json swaps this import for draco-browser.ts. */
function loadDecoder(): Promise<DecoderModule> {
  loading ??= import("./draco-node.ts")
    .then(({ createDraco }) => createDraco())
    .catch((error: unknown) => {
      loading = undefined; // A download that failed may work next time.
      throw error;
    });
  return loading;
}
