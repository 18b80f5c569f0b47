import { createRequire } from "node:module";
import type { DecoderModule } from "./draco-types.ts";

export function createDraco(): Promise<DecoderModule> {
  return createRequire(import.meta.url)("draco3dgltf/draco_decoder_gltf_nodejs.js")();
}
