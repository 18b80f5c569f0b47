import { extractLevel, extractTriangles } from "surefoot/three";
import * as THREE from "three";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { launchChromium, openPage, servePage } from "../../../../testing/browser.ts";
import { has } from "../../../../testing/needs.ts";

const displacing = (displacementMap) => new THREE.MeshStandardMaterial({ displacementMap, displacementScale: 5 });
const ground = (material) => new THREE.Mesh(new THREE.PlaneGeometry(20, 20, 2, 2).rotateX(-Math.PI / 2), material);
const white = () => new THREE.DataTexture(Uint8Array.of(255, 0, 0, 255), 1, 1);

test("a terrain is solid where its map lifts it, with its scale", () => {
  const mesh = ground(Object.assign(displacing(white()), { displacementBias: -1 }));
  mesh.scale.y = 2;
  expect(extractLevel(mesh)).toMatchObject({ bounds: { min: { y: 8 }, max: { y: 8 } }, warnings: [] });
});

test("only the faces of a material that has a map are moved", () => {
  const materials = [0, 1, 2, 3, 4, 5].map((side) => displacing(side === 2 ? white() : null));
  const { bounds, indices } = extractLevel(new THREE.Mesh(new THREE.BoxGeometry(), materials));
  expect([bounds.min.y, bounds.max.y, bounds.max.x, indices.length]).toEqual([-0.5, 5.5, 0.5, 36]);
});

test.each([
  [displacing(new THREE.Texture()), /"Hills".*has not loaded/],
  [displacing(new THREE.CompressedTexture([], 4, 4)), /only the graphics card/],
  [displacing(new THREE.WebGLRenderTarget().texture), /only the graphics card/],
  [Object.assign(displacing(null), { positionNode: {} }), /A shader moves/],
])("what cannot be followed gets a warning (%#)", (material, message) => {
  const warn = vi.spyOn(console, "warn").mockImplementation(() => {});
  onTestFinished(() => warn.mockRestore());
  const mesh = Object.assign(ground(material), { name: "Hills" });
  extractTriangles(mesh);
  expect([...extractLevel(mesh).warnings, ...warn.mock.calls.flat()]).toEqual(
    Array(2).fill(expect.stringMatching(message)),
  );
});

describe.skipIf(!has("chromium"))("in Chromium", () => {
  test("every kind of map is solid where WebGL draws it", async () => {
    const [browser, served] = await Promise.all([launchChromium(), servePage("testing/displacement")]);
    onTestFinished(() => browser.close().finally(served.close));
    const { page, errors } = await openPage(browser, served.url);
    const results = await (await page.waitForFunction(() => globalThis.results)).jsonValue();

    expect(errors).toEqual([]);
    expect(results).toHaveLength(9);
    // Corners are drawn to a sixteenth of a pixel, which on the steepest slope is a few centimetres.
    expect(results.filter(({ gap, relief }) => !(gap < 0.05 && relief > 1))).toEqual([]);
  }, 120_000);
});
