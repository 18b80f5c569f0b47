// The calls that we make to Draco's decoder, whose package has no types.

interface Mesh {
  num_faces(): number;
  num_points(): number;
}

interface Attribute {
  ptr: number;
  num_components(): number;
  normalized(): boolean;
}

interface DecoderBuffer {
  Init(bytes: Int8Array, length: number): void;
}

interface Decoder {
  DecodeBufferToMesh(buffer: DecoderBuffer, mesh: Mesh): { ok(): boolean };
  GetAttributeByUniqueId(mesh: Mesh, id: number): Attribute;
  GetAttributeDataArrayForAllPoints(mesh: Mesh, attribute: Attribute, type: number, size: number, out: number): void;
  GetTrianglesUInt32Array(mesh: Mesh, size: number, out: number): void;
}

export interface DecoderModule {
  Decoder: new () => Decoder;
  DecoderBuffer: new () => DecoderBuffer;
  Mesh: new () => Mesh;
  DT_FLOAT32: number;
  HEAPF32: Float32Array;
  _malloc(size: number): number;
  _free(pointer: number): void;
  destroy(object: unknown): void;
}
