import fc from "fast-check";
import { expect, test } from "vitest";
import { listSurvivors } from "../../testing/memory.ts";
import {
  advanceSequencer,
  cancelSequencerLinks,
  clearSequencer,
  createSequencer,
  queueClip,
  setSequencerRate,
  setSequencerTail,
} from "./index.ts";

const clip = (name, duration, z, markers = []) => ({
  name,
  duration,
  markers,
  root: [{ time: 0 }, { time: duration, z }],
});
const [A, B, C] = [clip("A", 0.25, 0.5), clip("B", 0.5, 0.25), clip("C", 1, 2)];
const DIRECTED = clip("C", 1, 2, [
  { name: "F", time: 0.25, direction: 1 },
  { name: "X", time: 0.5 },
  { name: "R", time: 0.75, direction: -1 },
]);

function create(links, tail = []) {
  const sequencer = createSequencer();
  const toPart = (part) => (part.clip ? part : { clip: part });
  for (const part of links.map(toPart)) queueClip(sequencer, part.clip, part);
  if (tail.length > 0) setSequencerTail(sequencer, tail.map(toPart));
  return sequencer;
}

/** Plays each step, and gives the events, the place in the queue and the root's whole move. */
function play(sequencer, ...steps) {
  const [events, root] = [[], { x: 0, z: 0, yaw: 0 }];
  for (const seconds of steps) {
    advanceSequencer(sequencer, seconds);
    events.push(...sequencer.events.map(({ type, name }) => (type === "marker" ? name : `${type} ${name}`)));
    const { x, z, yaw } = sequencer.root;
    root.x += x * Math.cos(root.yaw) + z * Math.sin(root.yaw);
    root.z += z * Math.cos(root.yaw) - x * Math.sin(root.yaw);
    root.yaw += yaw;
  }
  return { events, clip: sequencer.clip?.name, time: sequencer.time, ...root };
}
const cut = (seconds, count) => Array(count).fill(seconds / count);

test.each([
  ["S1 carries leftover time", [A, B], [C], [0.375], ["done A"], "B", 0.125, 0.5625],
  ["S2 plays through a hitch", [A, B], [C], [2], ["done A", "done B", "loop C"], "C", 0.25, 3.25],
  ["S2 in 128 calls", [A, B], [C], cut(2, 128), ["done A", "done B", "loop C"], "C", 0.25, 3.25],
  ["S3 ends exactly", [A, B], [C], [0.25], ["done A"], "B", 0, 0.5],
  [
    "S4 mixes rates",
    [
      { clip: A, rate: 2 },
      { clip: B, rate: 0.5 },
    ],
    [C],
    [1.25],
    ["done A", "done B"],
    "C",
    0.125,
    1,
  ],
  ["S5 loops two nodes", [A], [B, C], [2], ["done A", "loop C"], "B", 0.25, 2.875],
  ["S6 reverses a link", [{ clip: B, rate: -1 }], [C], [0.625], ["done B"], "C", 0.125, 0],
  ["S7 reverses a loop", [], [{ clip: C, rate: -1 }], [1.25], ["loop C"], "C", 0.75, -2.5],
])("%s", (_, links, tail, steps, events, name, time, z) => {
  expect(play(create(links, tail), ...steps)).toMatchObject({ events, clip: name, time, z });
});

test("S8 markers are directional", () => {
  expect(play(create([DIRECTED]), 1).events).toEqual(["F", "X", "done C"]);
  const reversed = create([{ clip: DIRECTED, rate: -1, tag: 7 }]);
  expect(play(reversed, 1).events).toEqual(["R", "X", "done C"]);
  expect(reversed.events).toMatchObject([{ direction: -1 }, { direction: -1 }, { tag: 7 }]);
});

test("S9 markers on the ends fire once a lap", () => {
  const sequencer = create(
    [],
    [
      clip("C", 1, 2, [
        { name: "E", time: 1 },
        { name: "S", time: 0 },
      ]),
    ],
  );
  expect(play(sequencer, 0).events).toEqual([]);
  expect(play(sequencer, 2.5).events).toEqual(["S", "E", "loop C", "S", "E", "loop C", "S"]);
});

test.each([1, -1])("markers at one time keep their authored order at rate %i", (rate) => {
  const tied = clip("C", 1, 0, [
    { name: "b", time: 0.5 },
    { name: "a", time: 0.5 },
  ]);
  expect(play(create([{ clip: tied, rate }]), 0.75).events).toEqual(["b", "a"]);
});

test.each([
  [1, 0.25, 8, 15],
  [-1, 0.5, 15, 8],
])("S10 a range of frames at rate %i", (rate, time, first, last) => {
  const sequencer = create([{ clip: C, frames: [8, 15], fps: 32, rate }]);
  expect(sequencer).toMatchObject({ time, frame: first });
  expect(play(sequencer, 0.25).events).toEqual(["done C"]);
  expect(play(sequencer, 1).events).toEqual([]);
  expect(sequencer.frame).toBe(last);
});

test("S11 an hour of play does not drift", () => {
  const sequencer = create([], [C]);
  let loops = 0;
  for (let tick = 0; tick < 216_015; tick++) loops += advanceSequencer(sequencer, 1 / 60).length;
  expect(loops).toBe(3600);
  expect(sequencer.time).toBeCloseTo(0.25, 9);
});

test("S12 dropping links cancels them, and moves nothing", () => {
  const sequencer = create([A, B], [C]);
  play(sequencer, 0.125);
  cancelSequencerLinks(sequencer);
  expect(play(sequencer, 0)).toMatchObject({ events: ["cancelled A", "cancelled B"], clip: "C", time: 0, z: 0 });
  play(sequencer, 0.5);
  cancelSequencerLinks(sequencer);
  expect(sequencer.time).toBe(0.5);
  queueClip(sequencer, A);
  clearSequencer(sequencer);
  expect(play(sequencer, 1)).toMatchObject({ events: ["cancelled A"], clip: undefined });
});

test("S13 a new tail keeps the waiting links", () => {
  const sequencer = create([A], [C]);
  play(sequencer, 0.125);
  queueClip(sequencer, B, { loop: true });
  expect(play(sequencer, 0.25)).toMatchObject({ events: ["done A"], clip: "B", time: 0.125 });
});

test("S14 changing rate keeps the cursor", () => {
  const sequencer = create([], [DIRECTED]);
  expect(play(sequencer, 0.625).events).toEqual(["F", "X"]);
  setSequencerRate(sequencer, 0);
  expect(play(sequencer, 5).events).toEqual([]);
  setSequencerRate(sequencer, -1);
  expect(play(sequencer, 0.5)).toMatchObject({ events: ["X"], time: 0.125 });
});

test("S15 what would hang is refused, and a huge step is cut short", () => {
  const sequencer = create([], [C]);
  const before = structuredClone(sequencer);
  for (const seconds of [-1, Number.NaN, Infinity])
    expect(() => advanceSequencer(sequencer, seconds)).toThrow("seconds");
  expect(() => queueClip(sequencer, C, { loop: true, from: 0.5, to: 0.5 })).toThrow("longer than 0");
  expect(() => queueClip(sequencer, C, { from: 0.75, to: 0.5 })).toThrow("negative rate");
  expect(() => queueClip(sequencer, C, { rate: Infinity })).toThrow("rate must be a finite number");
  expect(() => queueClip(sequencer, clip("C", 1, 0, [{ name: "late", time: 2 }]))).toThrow('marker "late"');
  expect(sequencer).toEqual(before);
  expect(play(sequencer, 1e9).events).toEqual([...Array(1024).fill("loop C"), "droppedTime C"]);
  expect(sequencer.events.at(-1).seconds).toBe(1e9 - 1024);
});

test("a link of no length finishes on the next step that takes time", () => {
  const sequencer = create([{ name: "Z", duration: 0 }], [C]);
  expect(play(sequencer, 0).events).toEqual([]);
  expect(play(sequencer, 0.25)).toMatchObject({ events: ["done Z"], time: 0.25 });
});

test.each([1, 150])("P12 markers survive 2.5 s in %i steps", (count) => {
  const marked = clip("C", 1, 0, [
    { name: "A", time: 0.25 },
    { name: "B", time: 0.75 },
  ]);
  const { events, time } = play(create([], [marked]), ...cut(2.5, count));
  expect(events).toEqual(["A", "B", "loop C", "A", "B", "loop C", "A"]);
  expect(time).toBeCloseTo(0.5, 9);
});

test.each([[[]], [[C]]])("P13 a clip plays once in reverse", (earlier) => {
  const sequencer = create(earlier);
  play(sequencer, 2);
  queueClip(sequencer, C, { rate: -1 });
  expect(cut(1.25, 5).map((seconds) => play(sequencer, seconds))).toMatchObject(
    [0.75, 0.5, 0.25, 0, 0].map((time, i) => ({ time, events: i === 3 ? ["done C"] : [] })),
  );
});

const QUARTER = Math.PI / 2;
const ARC = {
  name: "arc",
  duration: 1,
  root: [0, 0.25, 0.5, 0.75, 1].map((time) => {
    const yaw = time * QUARTER;
    return { time, x: 1 - Math.cos(yaw), z: Math.sin(yaw), yaw };
  }),
};
const STEERED = { clip: { name: "arc", duration: 1 }, velocity: { x: 0, y: 0, z: QUARTER }, turnRate: QUARTER };

test.each([
  [ARC, 120],
  [ARC, 5],
  [STEERED, 120],
  [STEERED, 5],
])("P14 root motion goes round a circle (%#)", (part, count) => {
  const near = (x, z, yaw) => ({ x: expect.closeTo(x, 9), z: expect.closeTo(z, 9), yaw: expect.closeTo(yaw, 9) });
  expect(play(create([], [part]), ...cut(2, count))).toMatchObject(near(2, 0, Math.PI));
  expect(play(create([], [part]), ...cut(4, 2 * count))).toMatchObject(near(0, 0, 2 * Math.PI));
});

test("a copy plays on as the original does", () => {
  const sequencer = create([A, B], [DIRECTED]);
  play(sequencer, 0.3);
  expect(play(JSON.parse(JSON.stringify(sequencer)), 2)).toEqual(play(sequencer, 2));
});

test("any way of cutting up the same time gives the same events and root motion", () => {
  const eighths = (min, max) => fc.integer({ min, max }).map((count) => count / 8);
  const part = fc
    .record({
      duration: eighths(1, 12),
      marks: fc.array(fc.record({ share: eighths(0, 8), direction: fc.constantFrom(-1, 0, 1) }), { maxLength: 4 }),
      keys: fc.array(fc.record({ x: eighths(-8, 8), z: eighths(-8, 8), yaw: eighths(-16, 16) }), { maxLength: 4 }),
      rate: fc.constantFrom(-2, -1, -0.5, 0.5, 1, 2),
      turnRate: eighths(-8, 8),
      speed: eighths(0, 16),
    })
    .map(({ duration, marks, keys, rate, turnRate, speed }) => ({
      clip: {
        name: `${duration}`,
        duration,
        markers: marks.map(({ share, direction }, i) => ({ name: `m${i}`, time: share * duration, direction })),
        root: keys.map((key, i) => ({ ...key, time: (duration * i) / 3 })),
      },
      rate,
      turnRate,
      velocity: { x: 0, y: 0, z: speed },
    }));
  // Cuts fall on ends and markers, and anywhere else. The total falls on neither, or rounding would decide its last event.
  const total = 6.001;
  const cuts = fc.array(fc.oneof(eighths(0, 48), fc.double({ min: 0, max: total, noNaN: true })), { maxLength: 60 });
  const queues = [fc.array(part, { maxLength: 3 }), fc.array(part, { maxLength: 3 })];
  const property = fc.property(...queues, cuts, (links, tail, times) => {
    const ends = [...times, total].sort((a, b) => a - b);
    const { events, clip: name, ...numbers } = play(create(links, tail), total);
    const pieces = play(create(links, tail), ...ends.map((end, i) => end - (ends[i - 1] ?? 0)));
    expect(pieces).toMatchObject({ events, clip: name });
    for (const [key, value] of Object.entries(numbers)) expect(pieces[key]).toBeCloseTo(value, 8);
  });
  fc.assert(property, { seed: 5, numRuns: 300 });
});

test.each([(sequencer) => advanceSequencer(sequencer, 0.1), cancelSequencerLinks])(
  "nothing keeps a dropped sequencer alive (%#)",
  async (use) => {
    const survivors = await listSurvivors(() => {
      const sequencer = createSequencer();
      queueClip(sequencer, { name: "wave", duration: 1 });
      use(sequencer);
      return { sequencer };
    });
    expect(survivors).toEqual([]);
  },
);

test.each([12, 24, 30, 60])("at %i frames a second, advancing by a frame shows each once, either way", (fps) => {
  for (const rate of [1, -1]) {
    const sequencer = createSequencer();
    queueClip(sequencer, { name: "walk", duration: 2 }, { frames: [3, 10], fps, rate, loop: true });
    for (let i = 0; i < 200; i++) {
      expect(sequencer.frame).toBe(rate > 0 ? 3 + (i % 8) : 10 - (i % 8));
      advanceSequencer(sequencer, 1 / fps);
    }
  }
});

test("a clip ends on the advance that reaches its end, though the steps are inexact", () => {
  const sequencer = createSequencer();
  queueClip(sequencer, C);
  const ends = Array.from({ length: 11 }, () => advanceSequencer(sequencer, 0.1).length);
  expect(ends).toEqual([0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0]);
});
