import { addMesh, createWorld, getDrawPose, spawnCharacter, stepWorld } from "surefoot";
import { advanceReplay, copyTriangles, createReplay, loadCapture, saveCapture, startRecording } from "surefoot/replay";
import { expect, test } from "vitest";

test.each([
  [0, Float32Array],
  [16_000, Float32Array],
  [5_400_000, Float64Array],
])("a copy of triangles %i m from the origin has them where they are", (x, kind) => {
  const positions = [x + 0.1, 0, 0, x, 0, 1.3, x + 1.2, 0, 0];
  const copy = copyTriangles(addMesh(createWorld(), { positions }));
  expect(copy.positions).toBeInstanceOf(kind);
  expect([...copy.positions]).toEqual(positions.map((value) => expect.closeTo(value, 3)));
});

test.each([24, 144])(
  "a replay at %i frames a second moves evenly, raises each event once, and rests at its end",
  (fps) => {
    const world = createWorld();
    addMesh(world, { positions: [-50, 0, -50, 0, 0, 50, 50, 0, -50] });
    const hero = spawnCharacter(world);
    hero.input.move.x = 1;
    for (let tick = 0; tick < 30; tick++) stepWorld(world);
    const recorder = startRecording(world);
    for (let tick = 0; tick < 120; tick++) {
      hero.input.jump = tick % 60 === 5;
      stepWorld(world);
    }

    const replay = createReplay(loadCapture(saveCapture(recorder)));
    const xs = [];
    let [ticks, jumps] = [0, 0];
    for (let frame = 0; frame < 3 * fps; frame++) {
      ticks += advanceReplay(replay, 1 / fps);
      jumps += replay.world.events.filter(({ type }) => type === "jump").length;
      xs.push(getDrawPose(replay.world, replay.world.characters[0]).position.x);
    }

    expect([ticks, jumps, replay.mismatch]).toEqual([120, 2, null]);
    for (let frame = 4; frame < 2 * fps; frame++)
      expect(xs[frame] - xs[frame - 1]).toBeCloseTo(hero.settings.speed / fps, 6);
    expect(new Set(xs.slice(2 * fps + 4))).toEqual(new Set([hero.state.position.x]));
  },
);
