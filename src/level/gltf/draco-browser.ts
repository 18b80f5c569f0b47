// The build replaces this module with a bundle that holds the decoder and its WebAssembly (scripts/bundle-draco.ts),
// so that a game's bundler has no file to copy and no Node import to warn of.

// @ts-expect-error The bundler turns this file into a URL.
import wasmUrl from "draco3dgltf/draco_decoder_gltf.wasm?url";
// @ts-expect-error The package has no types.
import createDecoderModule from "draco3dgltf/draco_decoder_gltf_nodejs.js";
import type { DecoderModule } from "./draco-types.ts";

export function createDraco(): Promise<DecoderModule> {
  return createDecoderModule({ locateFile: () => wasmUrl });
}
