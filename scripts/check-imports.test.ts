import { expect, test } from "vitest";
import { checkImports } from "./check-imports.ts";

const manifest = {
  name: "surefoot",
  exports: { ".": { "surefoot-source": "./src/index.ts" }, "./level": { "surefoot-source": "./src/level/index.ts" } },
  imports: {
    "#decoder": {
      browser: { "surefoot-source": "./src/level/web.ts", default: "./dist/level/web.js" },
      default: "node:zlib",
    },
  },
  dependencies: { "@gltf-transform/core": "4" },
  peerDependencies: { three: "*" },
};
const check = (path, text) => checkImports({ path, text }, manifest);

test.each([
  ["src/world/step.ts", "../character/slide.ts"],
  ["src/world/step.ts", "./clock.ts"],
  ["src/index.ts", "./base/vector.ts"],
  ["src/net/wire/codec.ts", "../../index.ts"],
  ["src/cli/info/info.ts", "surefoot/level"],
  ["src/cli/info/info.ts", "node:fs"],
  ["src/cli/main.ts", "../../package.json"],
  ["src/level/gltf.ts", "@gltf-transform/core"],
  ["src/level/gltf/draco.ts", "#decoder"],
  ["src/adapters/three.ts", "three/addons/Addons.js"],
  ["playground/main.ts", "surefoot"],
  ["playground/main.ts", "./camera.ts"],
  ["examples/walk/main.ts", "vite"],
])("%s may import %s", (path, specifier) => {
  expect(check(path, `import "${specifier}";`)).toEqual([]);
});

test.each([
  ["src/features/climb.ts", "../character/step.ts", "uses only the public API"],
  ["src/character/step.ts", "../world/tick.ts", "world is not below character"],
  ["src/collision/bvh.ts", "../cells/cells.ts", "cells is not below collision"],
  ["src/net/host.ts", "../replay/record.ts", "replay is not below net"],
  ["src/world/step.ts", "../index.ts", "index.ts is not below world"],
  ["src/world/step.ts", "surefoot/level", "level is not below world"],
  ["src/index.ts", "./grid/grid.ts", "grid is not part of the core"],
  ["src/world/step.ts", "three", "the core has no dependencies"],
  ["src/controls/camera.ts", "three", "must work with any renderer"],
  ["src/controls/camera.ts", "../adapters/three/nodes.ts", "adapters is not below controls"],
  ["src/base/hash.ts", "node:crypto", "the core has no dependencies"],
  ["src/level/gltf.ts", "vitest", "neither a dependency nor a peer"],
  ["src/level/gltf.ts", "../../testing/shapes.ts", "outside src/"],
  ["src/tilemap/load.ts", "#decoder", "level is not below tilemap"],
  ["src/level/gltf.ts", "#unknown", "does not list it"],
  ["playground/main.ts", "#decoder", "use the public API"],
  ["playground/main.ts", "../src/index.ts", "use the public API"],
  ["examples/walk/main.ts", "../../dist/world/step.js", "use the public API"],
  ["examples/walk/main.ts", "surefoot/collision", "does not export it"],
])("%s may not import %s", (path, specifier, reason) => {
  expect(check(path, `\nimport "${specifier}";`)).toEqual([expect.stringMatching(`^${path}:2: .*${reason}`)]);
});

test.each([
  'import type { World } from "../world/world.ts";',
  'export { stepWorld } from "../world/world.ts";',
  'export * from "../world/world.ts";',
  'const load = () => import("../world/world.ts");',
  'type World = import("../world/world.ts").World;',
])("%s counts as an import", (text) => {
  expect(check("src/base/vector.ts", text)).toHaveLength(1);
});

test("comments, strings and local exports are not imports", () => {
  expect(check("src/base/vector.ts", `// import "three";\nexport const text = 'import "three"';`)).toEqual([]);
});

test("a new folder must be given a place in the layout", () => {
  expect(check("src/utils/misc.ts", "")).toEqual([expect.stringContaining("src/utils has no place")]);
});
