import { expect, test } from "vitest";
import { bytesOf, dataUri } from "../../../testing/level-files.ts";
import { LevelError, loadClips } from "../index.ts";

/** A root that moves 2 along its parent's z, which a matrix turns to +x and doubles. */
function createFile(keys = [0, 0.5, 0, 0, 0, 0, 0, 2]) {
  return {
    asset: { version: "2.0" },
    nodes: [
      { name: "root" },
      { name: "top", children: [0], matrix: [0, 0, -2, 0, 0, 2, 0, 0, 2, 0, 0, 0, 0, 0, 0, 1] },
    ],
    buffers: [{ uri: dataUri(new Float32Array(keys)) }],
    bufferViews: [{ buffer: 0, byteLength: 32 }],
    accessors: [
      { bufferView: 0, componentType: 5126, count: 2, type: "SCALAR" },
      { bufferView: 0, byteOffset: 8, componentType: 5126, count: 2, type: "VEC3" },
    ],
    animations: [
      { channels: [{ sampler: 0, target: { node: 0, path: "translation" } }], samplers: [{ input: 0, output: 1 }] },
    ],
  };
}

test("root motion is read in the model's frame", async () => {
  const [clip] = (await loadClips(bytesOf(createFile()))).clips;
  expect(clip).toMatchObject({ name: "animation_0", duration: 0.5 });
  expect(clip.root.at(-1)).toEqual({ time: 0.5, x: 4, z: 0, yaw: 0 });
});

test("a file saved by a text editor gives the same clips", async () => {
  const text = `\ufeff${JSON.stringify(createFile(), null, 2).replaceAll("\n", "\r\n")}\r\n`;
  const clean = await loadClips(bytesOf(createFile()));
  for (const encoding of ["utf8", "utf16le"]) expect(await loadClips(Buffer.from(text, encoding))).toEqual(clean);
});

test("a file with no clips gives one warning", async () => {
  const set = await loadClips(bytesOf({ asset: { version: "2.0" } }));
  expect(set).toMatchObject({ clips: [], warnings: [expect.stringContaining("no clips")] });
});

test.each([
  ["v 0 0 0", "not glTF"],
  ["; FBX 7.4", "Export it as glTF"],
  [createFile([0.5, 0, 0, 0, 0, 0, 0, 2]), "not finite and rising"],
  [createFile([0, 0.5, 0, 0, 0, 0, 0, Number.NaN]), "a value that is not finite"],
  [createFile([0, 0.5, 0, 0, 0, 0, 0, 1e30]), "must be a finite number"],
  [createFile([0, 1e30, 0, 0, 0, 0, 0, 2]), "duration"],
  [{ ...createFile(), nodes: [{ children: [1] }, { children: [0] }] }, "cycle"],
  [{ ...createFile(), nodes: [] }, "refers to node 0"],
  [{ ...createFile(), animations: [{}] }, "animations.0.channels"],
])("a faulty file is named, with the cause (%#)", async (content, cause) => {
  const error = await loadClips(bytesOf(content), { name: "hero.gltf" }).catch((it) => it);
  expect(error).toBeInstanceOf(LevelError);
  expect(error.message).toMatch(/^hero\.gltf: /);
  expect(error.message).toContain(cause);
});
