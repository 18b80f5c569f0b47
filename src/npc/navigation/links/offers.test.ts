// The moves that features offer to paths.
import { addMesh, addZipLine, createWorld, defineFeature, hashWorld, spawnCharacter, wasPressed } from "surefoot";
import { dash, doubleJump, glide, ledgeHang, vault, wallRun, zipLine } from "surefoot/features";
import {
  bakeNavigation,
  createCrowd,
  findPath,
  loadNavigation,
  restoreCrowd,
  saveCrowd,
  saveNavigation,
  sendNpcTo,
  spawnNpc,
} from "surefoot/npc";
import { expect, test } from "vitest";
import { runCrowd, sendAcross } from "../../../../testing/crowds.ts";
import { at, worldOf } from "../../../../testing/navigation.ts";
import { box, toMesh } from "../../../../testing/shapes.ts";

const START = at(0, 0, -3);

/** Two blocks, the second `gap` metres on and `rise` metres up. */
function blocks(gap, rise) {
  return [box([-2, -20, -5], [2, 0, 0]), box([-2, -20, gap], [2, rise, gap + 6])];
}

const rocket = defineFeature({
  name: "rocket",
  version: 1,
  input: { fire: false },
  steer(step) {
    if (wasPressed(step, "fire")) step.character.state.velocity.y = 14;
  },
  links: [
    {
      kind: "rocket",
      findReach: (_, gravity) => ({ up: 14 ** 2 / (2 * gravity) }),
      press(input, { isFalling, rise }) {
        input.fire = isFalling && rise > 0;
      },
    },
  ],
});

test.each([
  ["doubleJump", doubleJump, 0, 2.2, []],
  ["doubleJump", doubleJump, 6.5, 0, []],
  ["hang", ledgeHang, 0, 3, []],
  ["vault", vault, 0, 0, [box([-3, 0, 0], [3, 1.3, 0.1])]],
  ["dash", dash, 6.5, 0, []],
  ["glide", glide, 18, -5, []],
  ["wallRun", wallRun, 9, 0, [box([2, -20, -1], [2.2, 9, 10])]],
  ["zipLine", zipLine, 30, -4, []],
  ["rocket", rocket, 0, 5, []],
])("an NPC takes a %s link, and a character without the move does not", (kind, feature, gap, rise, more) => {
  const createLevel = () => {
    const world = worldOf([...blocks(gap, rise), ...more], { features: feature === rocket ? [rocket] : [] });
    addZipLine(world, { from: at(0, 2.8, -3), to: at(0, rise + 2.8, gap + 4) });
    return world;
  };
  const goal = at(0, rise, gap + 4);
  const bytes = saveNavigation(
    bakeNavigation(createLevel(), { features: [feature], jumpSpeed: kind === "vault" ? 5 : undefined }),
  );
  const navigation = loadNavigation(createLevel(), bytes);
  expect(findPath(navigation, START, goal).links).toMatchObject([{ kind, needs: [feature.name] }]);
  const { result, types } = sendAcross(navigation, START, goal);
  expect([result, types.has("npcRescued")]).toEqual(["arrived", false]);
  const character = spawnCharacter(navigation.world, { position: null });
  expect(findPath(navigation, START, goal, { character }).status).toBe("partial");
});

test("a jump is preferred to a move, and a weaker move is left out", () => {
  const features = [doubleJump, dash, glide];
  const kinds = bakeNavigation(worldOf(blocks(2, 0)), { features }).links.map(({ kind }) => kind);
  expect(new Set(kinds)).toEqual(new Set(["jump"]));

  const navigation = bakeNavigation(worldOf(blocks(6.5, 0)), { features: [dash] });
  const character = spawnCharacter(navigation.world, { features: [dash], dashDistance: 1, position: null });
  expect(findPath(navigation, START, at(0, 0, 10), { character }).status).toBe("partial");
});

test("a cable that is strung later is ridden, with another up", () => {
  const world = createWorld({ up: at(0, 0, 1) });
  const turn = ([x, y, z]) => [x, -z, y] as const;
  addMesh(
    world,
    toMesh(...blocks(30, -4).map((shape) => shape.map(([a, b, c]) => [turn(a), turn(b), turn(c)] as const))),
  );
  const navigation = bakeNavigation(world, { features: [zipLine] });
  addZipLine(world, { from: at(0, 3, 2.8), to: at(0, -34, -1.2) });
  expect(findPath(navigation, at(0, 3, 0), at(0, -34, -4)).status).toBe("complete");
  expect(sendAcross(navigation, at(0, 3, 0), at(0, -34, -4)).result).toBe("arrived");
});

test("an offer with no kind is refused", () => {
  expect(() => defineFeature({ name: "hop", version: 1, links: [{}] } as never)).toThrow(/links of "hop"/);
});

test("a crowd that is saved in the middle of a glide goes on as it did, and lets go of the button", () => {
  const world = worldOf(blocks(18, -5), { tickRate: 30 });
  const crowd = createCrowd(world, bakeNavigation(world, { features: [glide] }));
  const npc = spawnNpc(crowd, { position: START });
  sendNpcTo(crowd, npc, at(0, -5, 22));
  runCrowd(crowd, 10, () => npc.character.state.mode === "glide");
  const bytes = saveCrowd(crowd);
  runCrowd(crowd, 8);
  const hash = hashWorld(world);
  restoreCrowd(crowd, bytes);
  expect(npc.character.state.mode).toBe("glide");
  runCrowd(crowd, 8);
  expect([hashWorld(world), npc.state.result]).toEqual([hash, "arrived"]);
  expect(npc.character.input).toMatchObject({ glide: false });
});

test.each([
  [{ links: [{ kind: "hop", along: "rope" }] }, /along must be "wall" or "cable"/],
  [{ links: [{ kind: "hop", reach: { up: 3 } }] }, /Did you mean findReach/],
  [{ links: [{ kind: "hop", findReach: () => 3 }] }, /findReach of "hop": expected .* got 3/],
  [{ links: [{ kind: "hop", findReach: () => ({ up: Number.NaN }) }] }, /findReach of "hop": up .* got NaN/],
  [{ input: { duck: false }, crawl: { button: "duck", findHeight: () => undefined } }, /findHeight of "hop"/],
])("a slip in what a feature offers is named: %#", (offer, message) => {
  const bake = () => {
    const features = [defineFeature({ name: "hop", version: 1, ...offer } as never)];
    bakeNavigation(worldOf(blocks(2, 0)), { features });
  };
  expect(bake).toThrow(message);
});

test("a material's cost in the wrong place is refused", () => {
  expect(() => bakeNavigation(worldOf(blocks(2, 0)), { costs: { mud: 3 } } as never)).toThrow(/materials: { mud/);
});
