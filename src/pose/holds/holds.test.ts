import { addLadder, addPlatform, defineFeature } from "surefoot";
import { climb, mantle } from "surefoot/features";
import { enterMode } from "surefoot/kit";
import { createMannequin, extractTriangles } from "surefoot/three";
import { BoxGeometry, Mesh } from "three";
import { expect, test } from "vitest";
import { addBox, createPuppet } from "../../../testing/characters.ts";

const mannequin = createMannequin();
const LADDER = { min: { x: -0.3, y: 0, z: 0.98 }, max: { x: 0.3, y: 12, z: 1.02 }, facing: { x: 0, y: 0, z: 1 } };
const HANDS = ["leftHand", "rightHand"];
const LIMBS = [...HANDS, "leftFoot", "rightFoot"];

/** For each limb, the heights at which it was still, and the share of the time for which it was. */
function watchLimbs({ run, locate }, seconds, findBase = () => 0) {
  const frames = [];
  run(seconds, () => frames.push(LIMBS.map((name) => locate(name).y - findBase())));
  return LIMBS.map((_, limb) => {
    const still = frames.map((frame) => frame[limb]).filter((y, i, all) => Math.abs(y - all[i - 1]) < 0.002);
    return { still, share: still.length / frames.length };
  });
}

/** How far the worst of some heights is from a whole number of rungs above the first. */
function measureMisfit(heights, spacing) {
  return Math.max(...heights.map((y) => Math.abs(y - heights[0] - Math.round((y - heights[0]) / spacing) * spacing)));
}

test.each([
  [0.3, 0.3],
  [1, 0.3],
  [0.5, 0.22],
])("at %f of its speed a climber holds rungs that are %f m apart, going up and down", (push, rungSpacing) => {
  const puppet = createPuppet(mannequin, [climb]);
  addLadder(puppet.world, LADDER);
  puppet.view.rungSpacing = rungSpacing;
  puppet.hero.input.move.z = 1;
  puppet.run(1);
  for (const way of [1, -1]) {
    puppet.hero.input.move.z = way * push;
    for (const { still, share } of watchLimbs(puppet, 2)) {
      expect(share).toBeGreaterThan(0.3);
      expect(measureMisfit(still.toSorted().slice(still.length / 10, -still.length / 10), rungSpacing)).toBeLessThan(
        0.07,
      );
    }
  }
  puppet.hero.input.move.z = 0;
  puppet.run(0.6);
  for (const hand of HANDS) expect(puppet.locate(hand).z).toBeCloseTo(0.93, 1);
});

test("over the top of a ladder the arms hang, and do not climb the air", () => {
  const { world, hero, run, locate } = createPuppet(mannequin, [climb]);
  addBox(world, [4, 3, 4], [0, 1.5, 3.1]);
  addLadder(world, { ...LADDER, max: { ...LADDER.max, y: 3 } });
  hero.input.move.z = 0.8;
  const rises: number[] = [];
  run(3, () => {
    if (hero.state.position.y < 2.4) return;
    if (hero.state.mode !== "climb") hero.input.move.z = 0;
    rises.push(...HANDS.map((hand) => locate(hand).y - locate("hips").y));
  });

  expect(rises.length).toBeGreaterThan(20);
  expect(hero.state.support).toBe("ground");
  expect(Math.max(...rises)).toBeLessThan(0.2);
});

test("hands stay on the rungs of a ladder that rides a lift", () => {
  const puppet = createPuppet(mannequin, [climb]);
  const { world, hero, run } = puppet;
  const poseAt = (seconds, { position }) => Object.assign(position, { y: Math.max(0, seconds - 1) });
  const mesh = addPlatform(world, {
    ...extractTriangles(new Mesh(new BoxGeometry(1, 9, 1).translate(0, 4, 1.7))),
    poseAt,
  });
  addLadder(world, { ...LADDER, mesh });
  hero.input.move.z = 1;
  run(0.8);
  hero.input.move.z = 0;
  run(1);

  const [left, right] = watchLimbs(puppet, 1, () => puppet.view.object.position.y);
  expect([left.share, right.share]).toEqual([expect.closeTo(1, 1), expect.closeTo(1, 1)]);
  expect(measureMisfit([...left.still, ...right.still], 0.3)).toBeLessThan(0.01);
});

test("hands are laid on a ledge while the body comes up to it, unless holds are off", () => {
  const [held, loose] = [true, false].map((holds) => {
    const { world, hero, view, run, locate } = createPuppet(mannequin, [mantle]);
    addBox(world, [4, 2.4, 4], [0, 1.2, 2.5]);
    view.holds = holds;
    Object.assign(hero.input, { jump: true }).move.z = 0.3;
    const isOnEdge = ({ y, z }) => Math.abs(y - 2.43) < 0.03 && Math.abs(z - 0.5) < 0.08;
    let frames = 0;
    run(1.5, () => (frames += Number(HANDS.map(locate).every(isOnEdge))));
    expect(hero.state.position.y).toBeCloseTo(2.4, 1);
    return frames;
  });

  expect(held).toBeGreaterThan(6);
  expect(loose).toBeLessThan(3);
});

test("a game's own mode that climbs has its hands put on the edge that it hangs from", () => {
  const hang = defineFeature({
    name: "dangle",
    version: 1,
    modes: { dangle: { climbs: true, isHeldUp: true } },
    start: (step) => void enterMode(step, "dangle"),
  });
  const { world, run, locate } = createPuppet(mannequin, [hang]);
  addBox(world, [4, 1.7, 4], [0, 0.85, 2.38]);
  run(1);

  for (const hand of HANDS) expect(locate(hand).y).toBeCloseTo(1.73, 1);
});
