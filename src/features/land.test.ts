import { describe, expect, test } from "vitest";
import { box, floor, profile, toMesh, wall } from "../../testing/shapes.ts";
import { RATES, startTrial } from "../../testing/trial.ts";
import { addMesh, addPlatform, setMode, spawnCharacter, teleportCharacter } from "../index.ts";
import { crouch, doubleJump, fly, mantle, sprint } from "./index.ts";

const EAST = [1, 0, 0];
const STILL = [0, 0, 0];
const highest = (path) => Math.max(...path.map(({ y }) => y));

describe.each(RATES)("at %i Hz", (hz) => {
  test("a crouch from setMode lasts until the mode is set again, or the button is used", () => {
    const { world, hero, hold } = startTrial(hz, [floor()], STILL, { features: [crouch] });
    const ends = [() => setMode(world, hero, "walk"), () => hold(0.1, STILL, { crouch: true })];
    for (const end of ends) {
      setMode(world, hero, "crouch");
      hold(1);
      expect(hero.state).toMatchObject({ mode: "crouch", height: 1.1 });
      end();
      hold(0.1);
      expect(hero.state).toMatchObject({ mode: "walk", height: 1.8 });
    }
  });

  test("a ledge is not mantled while someone stands in the way", () => {
    const { world, hero, hold, modes } = startTrial(hz, [floor(), box([1, 0, -5], [6, 2, 5])], STILL, {
      features: [mantle],
    });
    const guard = spawnCharacter(world, { position: { x: 1.3, y: 2, z: 0 } });
    hold(1.5, EAST, { jump: true });
    expect([modes(), hero.state.position.y]).toEqual([[], expect.closeTo(0, 1)]);
    teleportCharacter(world, guard, { x: 1.3, y: 2, z: 0.8 });
    hold(0.1);
    hold(1.2, EAST, { jump: true });
    expect([modes(), hero.state.position.y]).toEqual([["mantle", "walk"], expect.closeTo(2, 1)]);
  });

  test("a crouch passes under a low ceiling, and stands only once it is out", () => {
    const { hero, hold, modes } = startTrial(hz, [floor(), box([2, 1.2, -5], [6, 2, 5])], [0, 0, 0], {
      features: [crouch],
    });
    hold(1, EAST);
    expect(hero.state.position.x).toBeLessThan(2);
    hold(1, EAST, { crouch: true });
    expect(hero.state.speed).toBeCloseTo(2.5);
    hold(1);
    expect(hero.state).toMatchObject({ mode: "crouch", height: 1.1 });
    hold(2, EAST);
    expect(hero.state.height).toBe(1.8);
    expect(modes()).toEqual(["crouch", "walk"]);
  });

  test("it stands up against a wall, under a one-way floor and on a rising lift", () => {
    const { world, hero, hold } = startTrial(
      hz,
      [
        wall(
          [
            [1, -5],
            [1, 5],
          ],
          { y: [-1, 50] },
        ),
      ],
      [0, 0.01, 0],
      { features: [crouch] },
    );
    addPlatform(world, {
      ...toMesh(floor()),
      poseAt: (seconds, pose) => {
        pose.position.y = seconds;
      },
    });
    addMesh(world, { ...toMesh(floor({ y: 2.5 })), oneWay: true });
    hold(1, EAST, { crouch: true });
    hold(1 / hz, EAST);
    expect(hero.state).toMatchObject({ mode: "walk", height: 1.8, support: "ground" });
  });

  test("a sprint is faster, except in a crouch", () => {
    const { hero, hold } = startTrial(hz, [floor()], [-10, 0, 0], { features: [sprint, crouch] });
    hold(1, EAST, { sprint: true });
    expect(hero.state.speed).toBeCloseTo(8);
    hold(1, EAST, { sprint: true, crouch: true });
    expect(hero.state.speed).toBeCloseTo(2.5);
  });

  test("a double jump works once in each flight", () => {
    const { hold, count } = startTrial(hz, [floor()], [0, 0, 0], { features: [doubleJump] });
    const press = () => [...hold(0.3, STILL, { jump: true }), ...hold(0.05)];
    expect(highest([...press(), ...press(), ...press(), ...hold(1)])).toBeCloseTo(2.45, 1);
    expect(count("jump")).toBe(2);
    press();
    press();
    expect(count("jump")).toBe(4);
  });

  test("a flier takes off, hovers, is stopped by a ceiling, and falls when it lets go", () => {
    const { world, hero, hold } = startTrial(hz, [floor(), floor({ y: 12 })], [0, 0, 0], { features: [fly] });
    hold(0.5, [0, 1, 0], { fly: true });
    hold(2, STILL, { fly: true });
    expect(hero.state.position.y).toBeCloseTo(4, 1);
    hold(2, STILL, { fly: true, jump: true });
    expect(hero.state.position.y).toBeCloseTo(10.2, 1);
    hold(2);
    expect(hero.state).toMatchObject({ mode: "walk", support: "ground" });
    setMode(world, hero, "fly");
    expect(highest(hold(1, [0, 1, 0]))).toBeGreaterThan(5);
  });

  const leap = (shapes, options) => {
    const trial = startTrial(hz, [floor(), ...shapes], [1.3, 0, 0], { features: [mantle], ...options });
    trial.hold(2, EAST, { jump: true }, () => trial.modes().length === 2);
    trial.hold(0.5);
    return trial;
  };

  test.each([
    ["a block", box([2, 0, -5], [6, 2.5, 5]), 2.5],
    ["a thin wall", box([2, 0, -5], [2.2, 2, 5]), 2],
    ["a slab with nothing under it", box([2, 2.1, -5], [6, 2.2, 5]), 2.2],
    [
      "a leaning face",
      profile([
        [1.8, 0],
        [2.2, 2.2],
        [6, 2.2],
      ]),
      2.2,
    ],
    [
      "a pitched top",
      profile([
        [2, 0],
        [2, 2],
        [6, 4],
      ]),
      2.09,
    ],
  ])("a mantle gets on to %s", (_, shape, top) => {
    const { hero, modes, count } = leap([shape]);
    expect(modes()).toEqual(["mantle", "walk"]);
    expect(hero.state.support).toBe("ground");
    expect(hero.state.position.y).toBeCloseTo(top, 1);
    expect([count("mantle"), count("jump")]).toEqual([1, 1]);
  });

  test.each([
    ["too high", [box([2, 0, -5], [6, 2.8, 5])]],
    ["low enough to jump on to", [box([2, 0, -5], [6, 0.9, 5])]],
    ["without headroom", [box([2, 0, -5], [6, 2, 5]), box([2, 3.5, -5], [6, 4, 5])]],
    ["behind a ceiling", [box([2, 0, -5], [6, 2, 5]), box([0, 3.2, -5], [1.9, 4, 5])]],
    [
      "too steep to stand on",
      [
        profile([
          [2, 0],
          [2, 2],
          [4, 6],
        ]),
      ],
    ],
  ])("there is no mantle on to a ledge that is %s", (_, shapes) => {
    expect(leap(shapes).modes()).toEqual([]);
  });

  test("a mantle that is blocked on the way lets go, and one that is teleported ends", () => {
    const { world, hero, hold } = startTrial(hz, [floor(), box([2, 0, -5], [6, 2.5, 5])], [1.5, 0, 0], {
      features: [mantle],
    });
    const grab = () => hold(1, EAST, { jump: true }, () => hero.state.mode === "mantle");
    grab();
    expect(hero.state.mode).toBe("mantle");
    teleportCharacter(world, hero, { x: 1.5, y: 0, z: 0 });
    expect(hero.state.mode).toBe("walk");
    hold(0.1);
    grab();
    addMesh(world, toMesh(floor({ y: 3.9 })));
    expect(highest(hold(2))).toBeLessThan(2.11);
    expect(hero.state).toMatchObject({ mode: "walk", support: "ground", position: { y: expect.closeTo(0, 1) } });
  });
});
