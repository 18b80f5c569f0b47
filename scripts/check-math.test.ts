import { expect, test } from "vitest";
import { checkMath } from "./check-math.ts";

const check = (text, path = "src/character/solver/slide.ts") => checkMath({ path, text });

test.each([
  ...["sin", "cos", "tan", "acos", "atan2", "exp", "log", "log2", "pow", "cbrt", "hypot", "random"].map(
    (name) => `Math.${name}(x)`,
  ),
  "x ** 2",
  "x **= 2",
  "const { sin } = Math",
  "const { abs, sin: sqrt } = Math",
  "const { abs, ...rest } = Math",
  "const M = Math",
  'Math["sin"](x)',
  "Math[sqrt](x)",
  "Math?.sin(x)",
  "globalThis.Math.sin(x)",
  "angles.map(Math.sin)",
  "class A { size: number = Math.abs(2 ** x) }",
])("%s is a fault", (text) => {
  expect(check(text)).toHaveLength(1);
});

test.each([
  "Math.sqrt(Math.abs(x)) * Math.PI + Math.imul(x, Math.fround(x))",
  "const { PI, abs, sqrt: root } = Math",
  "/** Like Math.sin, and x ** 2. */ // Math.cos(x)",
  'throw new Error("Math.pow or ** will not do")',
])("%s is fine", (text) => {
  expect(check(text)).toEqual([]);
});

test("a fault names its file, its line and the remedy", () => {
  expect(check("// ° ± 45°, ≤ 1 µm ✓✓✓✓✓\nMath.hypot(x, z)\n\n\n\n\n")).toEqual([
    "src/character/solver/slide.ts:2: Math.hypot can differ between engines. Use arithmetic, Math.sqrt or src/base.",
  ]);
});

test("only what writes input or draws is exempt", () => {
  const isChecked = (folder) => check("Math.sin(x)", `${folder}/a.ts`).length > 0;
  expect(["src/adapters", "src/npc", "src/cli", "src/audit", "playground"].filter(isChecked)).toEqual([]);
  expect(["src/base", "src/level", "src/net", "src/grid", "src/features"].every(isChecked)).toBe(true);
});

test("a file that does not parse is not passed as clean", () => {
  expect(() => check("const = ;")).toThrow("src/character/solver/slide.ts");
});
