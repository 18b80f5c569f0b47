import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { describe, expect, onTestFinished, test } from "vitest";
import { bytesOf } from "../../testing/level-files.ts";
import { loadLevel } from "./index.ts";

const SAMPLE = new URL("samples/yard.gltf", import.meta.url);
const BYTES = new Uint8Array(readFileSync(SAMPLE));
const GLTF = JSON.parse(readFileSync(SAMPLE, "utf8"));
const BUFFER = Buffer.from(GLTF.buffers[0].uri.split(",")[1], "base64");
const referringTo = (uri) => bytesOf({ ...GLTF, buffers: [{ uri }] });

/** Serves files by path on loopback. A string is a redirect. */
async function serve(files) {
  const server = createServer(({ url }, response) => {
    if (typeof files[url] === "string") response.writeHead(302, { location: files[url] }).end();
    else response.writeHead(files[url] ? 200 : 404).end(files[url]);
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  onTestFinished(() => void server.close());
  return `http://127.0.0.1:${server.address().port}`;
}

function folderWith(files) {
  const folder = mkdtempSync(join(tmpdir(), "surefoot-level-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  for (const [name, bytes] of Object.entries(files)) writeFileSync(join(folder, name), bytes);
  return folder;
}

test.each([
  ["a path", fileURLToPath(SAMPLE)],
  ["a URL", SAMPLE],
  ["a URL in a string", SAMPLE.href],
  ["an ArrayBuffer", BYTES.buffer],
  ["a view into a larger buffer", new Uint8Array([7, ...BYTES, 7]).subarray(1, -1)],
  ["a File with the wrong extension", new File([BYTES], "yard.obj")],
])("the sample loads from %s", async (_, source) => {
  const level = await loadLevel(source);
  expect(level).toMatchObject({ passable: ["Bush"], spawns: [{ position: { x: 1.5, y: 0, z: -2 } }] });
  expect(structuredClone(level)).toEqual(level);
});

test("scale and up move the triangles and spawns alike", async () => {
  const { bounds, spawns } = await loadLevel(SAMPLE, { scale: 2, up: "z" });
  expect(bounds).toEqual({ min: { x: -10, y: -10, z: 0 }, max: { x: 10, y: 10, z: 2 } });
  expect(spawns[0]).toMatchObject({ position: { x: 3, y: -4, z: 0 }, yaw: 0 });
});

test.each([{ scale: 0 }, { scale: NaN }, { scale: "2" }, { up: "x" }, { scales: 2 }])(
  "the options %o are refused",
  async (options) => {
    await expect(loadLevel(SAMPLE, options)).rejects.toThrow(RangeError);
  },
);

describe("a buffer", () => {
  test.each([
    ["Files", [new File([BUFFER], "My Data.BIN")]],
    ["an object", { "my data.bin": BUFFER }],
    ["a Map", new Map([["sub/my data.bin", BUFFER]])],
  ])("can be handed over in %s", async (_, files) => {
    expect((await loadLevel(referringTo("sub/my%20data.bin"), { files })).source.triangles).toBe(24);
  });

  test("is found on disk by a name that was never encoded", async () => {
    const folder = folderWith({ "a.gltf": referringTo("100% #1.bin"), "100% #1.bin": BUFFER });
    expect((await loadLevel(join(folder, "a.gltf"))).source.triangles).toBe(24);
  });

  test("is fetched from beside where a redirect led", async () => {
    const origin = await serve({ "/a": "/v2/a.gltf", "/v2/a.gltf": referringTo("a.bin"), "/v2/a.bin": BUFFER });
    expect((await loadLevel(`${origin}/a`)).source.triangles).toBe(24);
  });

  test("that is missing is named", async () => {
    const folder = folderWith({ "a.gltf": referringTo("a.bin") });
    await expect(loadLevel(join(folder, "a.gltf"))).rejects.toThrow(/a\.gltf: .*"a\.bin".*no such file/);
    await expect(loadLevel(referringTo("a.bin"))).rejects.toThrow(/"a\.bin".*`files` option/);
  });

  test("may not cross between disk and network", async () => {
    const origin = await serve({ "/a.gltf": referringTo(SAMPLE.href), "/a.bin": BUFFER });
    const folder = folderWith({ "a.gltf": referringTo(`${origin}/a.bin`) });
    await expect(loadLevel(`${origin}/a.gltf`)).rejects.toThrow(/only to the web/);
    await expect(loadLevel(join(folder, "a.gltf"))).rejects.toThrow(/only to files/);
  });
});

test("a failed download gives the URL and status, and a cancelled one its reason", async () => {
  const url = `${await serve({})}/lost.glb`;
  await expect(loadLevel(url)).rejects.toThrow(`${url}: the server answered 404`);
  await expect(loadLevel(url, { signal: AbortSignal.abort() })).rejects.toMatchObject({ name: "AbortError" });
});

test.each([
  ["", /empty/],
  ["<!DOCTYPE html><html>", /web page/],
  ["version https://git-lfs.github.com/spec/v1", /git lfs pull/],
  ["Kaydara FBX Binary  \0", /FBX/],
  ["# Blender\nnewmtl Stone", /material library/],
  ["\x89PNG\r\n\x1a\n\0\0\0\rIHDR", /binary file/],
  ['{"format":"surefoot-capture"}\n{}', /surefoot replay/],
  ["Dear diary", /no OBJ vertices/],
])("a file that holds %j is called what it is", async (text, message) => {
  const error = await loadLevel(new File([text], "castle.glb")).catch((thrown) => thrown);
  expect(error.message).toMatch(/^castle\.glb: /);
  expect(error.message).toMatch(message);
});
