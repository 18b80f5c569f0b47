// The headers and names are those that each tool writes.
import { extractLevel } from "surefoot/three";
import { OBJLoader } from "three/addons/loaders/OBJLoader.js";
import { describe, expect, test } from "vitest";
import { bytesOf, objBox } from "../../../testing/level-files.ts";
import { loadLevel } from "../index.ts";

const OLD_BLENDER = "# Blender v2.93.18 OBJ File: 'level.blend'\n# www.blender.org\n";
const BLENDER = "# Blender 3.4.1\n# www.blender.org\n";
const SKETCHUP = "# Alias OBJ Model File\n# Exported from SketchUp\n# File units = meters\n";
const MAYA = "# This file uses centimeters as units for non-parametric coordinates.\n";

const cube = (x, options) => objBox([x, 0, 0], [x + 1, 1, 1], options);
const write = (header, lines) => header + lines.map((line, at) => `${line}\n${cube(3 * at)}`).join("");
const load = (text, options) => loadLevel(bytesOf(text), options);
const namesOf = (list) => list.map(({ name }) => name);

function describeMarks({ spawns, triggers, water, ladders, parts, warnings }) {
  const marked = [spawns.filter((it) => it.marked), triggers, water, ladders].flatMap(namesOf);
  return { marked, solid: parts.map(({ surface }) => surface?.friction ?? 1), warnings };
}

/** Three solids of which the last is ice, then what is not solid. */
const OBJECTS = ["Water_tower", "UCX_Rock", "Rink_ice", "Rock", "Spawn", "Trigger_goal", "Pool_water", "Ladder"];
const EXPECTED = { marked: OBJECTS.slice(4), solid: [1, 1, 0.05], warnings: [] };
const STYLES = [
  ["Blender 2.93", OLD_BLENDER, (name, at) => `o ${name}_Cube.00${at}`],
  ["Blender 2.93 in German", OLD_BLENDER, (name) => `o ${name}_Würfel`],
  ["Blender 2.93, with renamed meshes", OLD_BLENDER, (name) => `o ${name}_${name}.001`],
  ["Blender 2.93, by material", OLD_BLENDER, (name) => `o ${name}_Cube\ng ${name}_Cube_Water`],
  ["Blender 3.4", BLENDER, (name) => `o ${name}`],
  ["Blender 3.4, as groups", BLENDER, (name) => `g ${name}_Plane.001`],
  ["Blender 3.4, by vertex group", BLENDER, (name) => `o ${name}\ng off`],
  ["SketchUp", SKETCHUP, (name, at) => `g Mesh${at + 1} ${name} Group1 Model`],
  ["Maya", MAYA, (name) => `g default\ns off\ng ${name} Level`],
  ["Maya, with the parent first", MAYA, (name) => `g default\ng Level yard:${name}`],
  ["Blender 2.93, as groups by material", OLD_BLENDER, (name, at) => `g ${name}_Cube${at ? `.00${at}` : ""}_Water`],
  ["Blender 2.93, by material with numbers", OLD_BLENDER, (name) => `o ${name}_Cube.001\ng ${name}_Cube.001_Water`],
];

test.each(STYLES)("marks are kept in a file from %s", async (_, header, toLine) => {
  expect(describeMarks(await load(write(header, OBJECTS.map(toLine))))).toEqual(EXPECTED);
});

test.each([0, 7, 8, 10, 11].map((at) => STYLES[at]))(
  "and without the header of %s, as in three.js",
  async (_, __, toLine) => {
    const text = write("", OBJECTS.map(toLine));
    expect(describeMarks(await load(text))).toEqual(EXPECTED);
    expect(describeMarks(extractLevel(new OBJLoader().parse(text)))).toEqual(EXPECTED);
  },
);

test("lists keep the names as they are written, which are those that a renderer has", async () => {
  const level = await load(write(OLD_BLENDER, ["o Floor_Cube", "o Trigger_goal.001_Slab"]));
  expect(level).toMatchObject({ parts: [{ name: "Floor_Cube" }], hidden: ["Trigger_goal.001_Slab"] });
  expect(namesOf(level.triggers)).toEqual(["Trigger_goal.001"]);
});

test("a name that may or may not end in a mesh's gets a warning", async () => {
  const { ladders, warnings } = await load(write(OLD_BLENDER, ["o Ladder_Rungs"]));
  expect([ladders, warnings]).toEqual([[], [expect.stringMatching(/"Ladder_Rungs".*"Ladder"/)]]);
});

test("a name with spaces is one name", async () => {
  const level = await load(write("", ["g Water tower", "g Ice cream van", "g Pool water", "g Trigger_goal north"]));
  expect(describeMarks(level)).toEqual({ marked: ["Trigger_goal north", "Pool water"], solid: [1, 1], warnings: [] });
});

test("a group's own mark beats that of the group that it is in", async () => {
  const level = await load(write(MAYA, ["g Plants_nocol Fern", "g Trunk-col Plants_nocol", "g Plants_nocol Oak-col"]));
  expect(level.passable).toEqual(["Plants_nocol Fern"]);
});

test("loose edges and points are passed over", async () => {
  expect((await load(`${cube(0)}f 1 8\nf 2/1 3/1\nf 4\n${cube(3)}`)).indices).toHaveLength(72);
});

describe("a marker whose faces come in several runs", () => {
  const [SOME, REST] = [
    [0, 1],
    [2, 3, 4, 5],
  ];

  test.each([
    ["g", true],
    ["g", false],
    ["o", true],
  ])("is one, on %s lines, with shared vertices %s", async (keyword, shared) => {
    for (const name of ["Trigger_goal", "Spawn", "Water"]) {
      const runs = [name, cube(0, { faces: SOME }), "Floor", "f -8 -7 -6\n", name, cube(0, { faces: REST, shared })];
      const text = runs.map((it, at) => (at % 2 ? it : `${keyword} ${it}\n`)).join("");
      expect(describeMarks(await load(text)).marked).toEqual([name]);
    }
  });

  test("is one under an object with two materials", async () => {
    const text = `${BLENDER}o Floor\n${cube(3)}o Trigger\ng Trigger_Red\n${cube(0, { faces: SOME })}g Trigger_Blue\n`;
    const { triggers, hidden } = await load(text + cube(0, { faces: REST, shared: true }));
    expect([namesOf(triggers), hidden]).toEqual([["Trigger"], ["Trigger_Red", "Trigger_Blue"]]);
  });

  test("but namesakes that stand apart, or are each whole, are not", async () => {
    const level = await load([0, 1, 5].map((x) => `g Water\n${cube(x)}`).join(""));
    expect(level.water.map(({ max }) => max.x)).toEqual([1, 2, 6]);
  });

  test("and a ladder is all its pieces that touch", async () => {
    const { ladders } = await load(SKETCHUP + [0, 1, 2, 9].map((x) => `g Mesh${x} Ladder Model\n${cube(x)}`).join(""));
    expect(ladders.map(({ max }) => max.x)).toEqual([3, 10]);
  });

  test("while solid triangles keep their order", async () => {
    expect(namesOf((await load(write("", ["g Wall", "g Floor", "g Wall"]))).parts)).toEqual(["Wall", "Floor", "Wall"]);
  });
});

test("units that a file declares get a warning, unless there is a scale or they cannot be meant", async () => {
  const warn = async (header, size, options) =>
    (await load(header + objBox([0, 0, 0], [size, 1, size]), options)).warnings;
  const inches = SKETCHUP.replace("meters", "inches");
  expect(await warn(inches, 400)).toEqual([expect.stringMatching(/inches.*scale of 0.0254/)]);
  expect([await warn(inches, 400, { scale: 0.0254 }), await warn(MAYA, 40)]).toEqual([[], []]);
});
