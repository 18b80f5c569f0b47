import {
  addMesh,
  addPlatform,
  addZipLine,
  advanceWorld,
  createWorld,
  defineFeature,
  getMeshPose,
  removeMesh,
  spawnCharacter,
  stepWorld,
} from "surefoot";
import { guessMotionTable } from "surefoot/animation";
import {
  createMotion,
  dash,
  getHandhold,
  getMotionPose,
  glide,
  grapple,
  ledgeHang,
  slide,
  vault,
  wallJump,
  wallRun,
  zipLine,
} from "surefoot/features";
import { enterMode } from "surefoot/kit";
import {
  createCharacterModel,
  createCharacterView,
  createMannequin,
  extractTriangles,
  getHandPosition,
  updateCharacterView,
} from "surefoot/three";
import { AnimationClip, Box3, BoxGeometry, Line3, Mesh, Quaternion, Vector3 } from "three";
import { describe, expect, test } from "vitest";
import { FRAME, loadGltf } from "../../../../testing/characters.ts";
import { has, sharedPath } from "../../../../testing/needs.ts";
import { createNetwork, remoteOf } from "../../../../testing/network.ts";

const mannequin = createMannequin();
const BODIES = [
  ["the mannequin", mannequin],
  ["a child", createCharacterModel({ scene: mannequin.scene }, { height: 1.2 })],
  ["a giant", createCharacterModel({ scene: mannequin.scene }, { height: 2.2 })],
];
for (const file of has("shared") ? ["mesh2motion-female.glb", "kaykit-knight.glb"] : []) {
  BODIES.push([file, createCharacterModel(await loadGltf(sharedPath("assets/characters", file)), { height: 1.8 })]);
}

const UPRIGHT = new Quaternion();
const TILTED = new Quaternion().setFromAxisAngle(new Vector3(0.6, 0, 0.8), 2);
const JOINTS = ["hips", "head", "leftHand", "rightHand", "leftFoot", "rightFoot"];
const FLOOR = [-30, -1, -30, 30, 0, 30];
const LEDGE = [-9, 0, 0.6, 9, 2.7, 5];
const CATCH = [
  [0.3, [0, 0]],
  [0.6, [0, 0.4], { jump: true }],
  [0.5, [0, 0]],
];

function toTriangles([x0, y0, z0, x1, y1, z1], turn = UPRIGHT) {
  const box = new BoxGeometry(x1 - x0, y1 - y0, z1 - z0).translate((x0 + x1) / 2, (y0 + y1) / 2, (z0 + z1) / 2);
  return extractTriangles(new Mesh(box.applyQuaternion(turn)));
}

/** A level of boxes that is turned as a whole. All that goes in or comes out is in the level's own frame. */
function stage(model, features, boxes, turn = UPRIGHT) {
  const world = createWorld();
  const meshes = boxes.map((box) => addMesh(world, toTriangles(box, turn)));
  const toWorld = (...parts) => new Vector3(...parts).applyQuaternion(turn);
  const toLevel = (point) => new Vector3().copy(point).applyQuaternion(turn.clone().invert());
  const hero = spawnCharacter(world, { up: toWorld(0, 1, 0), features: [...features, model.motion] });
  const view = createCharacterView(world, hero, model);
  const nodeOf = (bone) => view.object.getObjectByName(model.bones[bone]);
  const joint = (bone) => toLevel(nodeOf(bone).getWorldPosition(new Vector3()));
  const clips = [];
  let before = [];
  const record = { jerk: 0 };

  /** Each part of a script is its seconds, its move and its buttons. */
  function play(script, each) {
    for (const [seconds, [x, z], buttons] of script) {
      Object.assign(hero.input, { jump: false }, buttons);
      Object.assign(hero.input.move, toWorld(x, 0, z));
      for (let frame = 0; frame < seconds / FRAME; frame++) {
        advanceWorld(world, FRAME);
        updateCharacterView(view, FRAME);
        if (clips.at(-1) !== view.pose.clip.name) clips.push(view.pose.clip.name);
        const now = JOINTS.map((bone) => joint(bone).sub(toLevel(view.object.position)));
        record.jerk = Math.max(record.jerk, ...before.map((point, i) => point.distanceTo(now[i])));
        before = now;
        each?.();
      }
    }
  }

  /** The box round the heel and the tip of a foot. */
  function foot(side) {
    const leg = view.animator.figure.legs[side === "left" ? 0 : 1];
    const ends = [
      [leg.end, leg.heel],
      [leg.toes, leg.tip],
    ];
    const points = ends.map(([node, point]) => toLevel(view.nodes[node].localToWorld(new Vector3().copy(point))));
    return new Box3().setFromPoints(points);
  }

  const palms = () => ["left", "right"].map((side) => toLevel(getHandPosition(view, side)));
  return { world, hero, view, meshes, clips, record, play, joint, foot, palms, toWorld, toLevel };
}

/** Metres from a palm to the strip along an edge that runs across x. */
function missEdge({ y, z }, top, face) {
  return Math.hypot(y - top - 0.03, z - face - 0.05);
}

/** Metres that a joint may move about the body in a frame, at 120 a second. */
const MAX_JERK = 0.2;

describe.each(
  BODIES.flatMap(([name, model], i) => [
    [name, model, UPRIGHT],
    ...(i === 0 ? [[`${name}, with another up`, model, TILTED]] : []),
  ]),
)("%s", (_, model, turn) => {
  test("hangs by its palms with its toes on the wall, shimmies both ways, and pulls up", () => {
    const { play, palms, foot, joint, clips, record, hero } = stage(model, [ledgeHang], [FLOOR, LEDGE], turn);
    play(CATCH);
    for (const palm of palms()) expect(missEdge(palm, 2.7, 0.6)).toBeLessThan(0.025);
    for (const side of ["left", "right"]) expect(Math.abs(foot(side).max.z - 0.6)).toBeLessThan(0.04);
    for (const knee of ["leftLowerLeg", "rightLowerLeg"]) expect(joint(knee).z).toBeLessThan(0.57);

    const frames = [];
    play(
      [
        [1, [0.6, 0]],
        [1, [-0.6, 0]],
      ],
      () => frames.push(palms()),
    );
    const still = frames
      .slice(1)
      .filter((both, i) => both.some((palm, side) => palm.distanceTo(frames[i][side]) < 0.002));
    expect(Math.max(...frames.flat().map((palm) => missEdge(palm, 2.7, 0.6)))).toBeLessThan(0.08);
    expect(still.length / frames.length).toBeGreaterThan(0.6);

    let held = 0;
    play([
      [0.3, [0, 0]],
      [0.05, [0, 1]],
    ]);
    play([[1, [0, 0]]], () => (held += Number(palms().every((palm) => missEdge(palm, 2.7, 0.6) < 0.04))));
    expect(held * FRAME).toBeGreaterThan(0.2);
    expect(hero.state.support).toBe("ground");
    expect(clips.join(" ")).toMatch(/hang shimmyLeft (hang )?shimmyRight hang pullUp/);
    expect(record.jerk).toBeLessThan(MAX_JERK);
  });

  test("plants a hand on what it vaults, and keeps its joints out of it", () => {
    const { play, palms, joint, clips, record } = stage(model, [vault], [FLOOR, [-3, 0, 4, 3, 1, 4.3]], turn);
    const inside = new Box3(new Vector3(-3, 0, 4), new Vector3(3, 1, 4.3));
    let held = 0;
    play(
      [
        [0.65, [0, 1]],
        [0.2, [0, 1], { jump: true }],
        [1, [0, 1]],
      ],
      () => {
        held += Number(missEdge(palms()[0], 1, 4) < 0.04);
        for (const bone of ["hips", "leftFoot", "rightFoot"])
          expect(inside.containsPoint(joint(bone)), bone).toBe(false);
      },
    );
    expect(clips).toContain("vault");
    expect(held * FRAME).toBeGreaterThan(0.08);
    expect(record.jerk).toBeLessThan(MAX_JERK);
  });

  test.each([
    [1, "wallRunLeft"],
    [-1, "wallRunRight"],
  ])("runs with its feet on a wall at x = %i, leaning out", (side, clip) => {
    const wall = side > 0 ? [0.5, 0, -2, 1, 9, 30] : [-1, 0, -2, -0.5, 9, 30];
    const { play, foot, joint, view, clips, record } = stage(model, [wallRun, wallJump], [FLOOR, wall], turn);
    const gaps = [[], []];
    play([
      [0.6, [0, 1]],
      [0.6, [side * 0.4, 1], { jump: true }],
    ]);
    play([[0.6, [side * 0.4, 1]]], () => {
      expect(view.pose.clip.name).toBe(clip);
      expect(side * (joint("hips").x - joint("head").x)).toBeGreaterThan(0.03);
      for (const [i, { min, max }] of ["left", "right"].map(foot).entries())
        gaps[i].push(0.5 - (side > 0 ? max.x : -min.x));
    });
    // These are of the line down the middle of the sole, whose edge is what touches.
    for (const least of gaps.map((all) => Math.min(...all))) {
      expect(least).toBeGreaterThan(-0.01);
      expect(least).toBeLessThan(view.animator.figure.legs[0].halfWidth + 0.01);
    }
    play([[0.6, [0, 1], { jump: true }]]);
    expect(clips).toContain("wallJump");
    expect(record.jerk).toBeLessThan(MAX_JERK);
  });

  test("swings in line with a rope that runs along its arm", () => {
    const { world, hero, play, joint, palms, toWorld, toLevel, record, view } = stage(
      model,
      [grapple],
      [
        [-1, -1, -1, 1, 0, 1],
        [-3, 5, 0, 3, 6, 12],
      ],
      turn,
    );
    Object.assign(hero.input.aim, toWorld(0, 0.6, 0.8));
    play([
      [0.3, [0, 1]],
      [0.5, [0, 0], { grapple: true }],
    ]);
    play([[1.5, [0, 0]]], () => {
      const anchor = toLevel(getHandhold(world, hero).point);
      const angleTo = (from, to) => to.clone().sub(from).angleTo(anchor.clone().sub(from));
      expect(view.pose.clip.name).toBe("swing");
      expect(angleTo(joint("rightUpperArm"), palms()[1])).toBeLessThan(0.05);
      expect(angleTo(joint("hips"), joint("head"))).toBeLessThan(0.45);
    });
    play([[0.5, [0, 0], { grapple: false }]]);
    expect(getHandhold(world, hero)).toBeNull();
    expect(record.jerk).toBeLessThan(MAX_JERK);
  });

  test("has both palms on a zip line", () => {
    const { world, play, palms, toWorld, view, record } = stage(model, [zipLine], [[-1, -1, -1, 1, 0, 1]], turn);
    const cable = new Line3(new Vector3(0, 2.6, 0), new Vector3(0, -3, 20));
    addZipLine(world, { from: toWorld(...cable.start), to: toWorld(...cable.end) });
    play([
      [0.3, [0, 0]],
      [1, [0, 1], { jump: true }],
    ]);
    play([[0.5, [0, 1]]], () => {
      expect(view.pose.clip.name).toBe("zip");
      for (const palm of palms())
        expect(cable.closestPointToPoint(palm, true, new Vector3()).distanceTo(palm)).toBeLessThan(0.03);
    });
    expect(record.jerk).toBeLessThan(MAX_JERK);
  });

  test("slides, dashes and glides, and then runs on", () => {
    const { play, clips, record, hero, view } = stage(model, [slide, dash, glide], [FLOOR], turn);
    play([
      [0.6, [0, 1]],
      [0.4, [0, 1], { slide: true }],
      [0.6, [0, 1], { slide: false }],
      [0.6, [0, 1], { dash: true }],
    ]);
    play([
      [0.45, [0, 1], { jump: true }],
      [1.6, [0, 1], { glide: true }],
    ]);
    const wanted = [model.roles.slide, model.roles.dash, model.roles.glide];
    expect(clips.filter((name) => wanted.includes(name))).toEqual(wanted);
    expect([hero.state.mode, view.pose.command]).toEqual(["walk", "run"]);
    expect(record.jerk).toBeLessThan(MAX_JERK);
  });
});

test("palms keep their place on a ledge that moves and turns, and let go when it is removed", () => {
  const { world, view, play, palms, clips } = stage(mannequin, [ledgeHang], [FLOOR]);
  const poseAt = (seconds, { position, rotation }) => {
    const time = Math.max(0, seconds - 1.5);
    Object.assign(position, { x: time * time, y: time * time, z: 0 });
    Object.assign(rotation, { x: 0, y: Math.sin(time / 4), z: 0, w: Math.cos(time / 4) });
  };
  const mesh = addPlatform(world, { ...toTriangles(LEDGE), poseAt });
  const onMesh = () => {
    const { position, rotation } = getMeshPose(world, mesh);
    return palms().map((palm) =>
      palm.sub(position).applyQuaternion(new Quaternion(rotation.x, rotation.y, rotation.z, rotation.w).invert()),
    );
  };
  play(CATCH);
  const first = onMesh();
  play([[1.5, [0, 0]]], () => {
    for (const [side, palm] of onMesh().entries()) expect(palm.distanceTo(first[side])).toBeLessThan(0.015);
  });
  expect(clips.at(-1)).toBe("hang");
  removeMesh(world, mesh);
  play([[0.3, [0, 0]]]);
  expect(view.pose.command).toBe("fall");
});

test.each([
  ["an outer", [[-3, 0, 0.6, 1, 2.7, 5]]],
  ["an inner", [LEDGE, [1.5, 0, -5, 5, 2.7, 0.6]]],
])("a palm is always on the top round %s corner", (_, boxes) => {
  const { play, palms, record, hero } = stage(mannequin, [ledgeHang], [FLOOR, ...boxes]);
  const tops = boxes.map(([x0, , z0, x1, y, z1]) => new Box3(new Vector3(x0, y, z0), new Vector3(x1, y, z1)));
  const misses = [];
  play(CATCH);
  play([[2.2, [1, 0]]], () =>
    misses.push(palms().map((palm) => Math.min(...tops.map((top) => top.distanceToPoint(palm))))),
  );
  expect([hero.state.mode, Math.abs(hero.state.yaw)]).toEqual(["hang", expect.closeTo(Math.PI / 2, 1)]);
  // A hand that steps to the other face goes through the air, while its fellow holds on.
  expect(Math.max(...misses.map((both) => Math.min(...both)))).toBeLessThan(0.08);
  expect(Math.max(...misses.flat())).toBeLessThan(0.25);
  expect(record.jerk).toBeLessThan(MAX_JERK);
});

test.each([0.5, -0.5])("both palms reach an edge that rises by %f in each metre", (slope) => {
  const { world, play, palms } = stage(mannequin, [ledgeHang], [FLOOR]);
  const ledge = toTriangles([-4, -3, 0.6, 4, 2.7, 5]);
  const positions = ledge.positions.map((value, i, all) => (i % 3 === 1 ? value + slope * all[i - 1] : value));
  addMesh(world, { ...ledge, positions });
  play([...CATCH, [1, [0.6 * Math.sign(slope), 0]], [0.5, [0, 0]]]);
  for (const palm of palms()) expect(missEdge(palm, 2.7 + slope * palm.x, 0.6)).toBeLessThan(0.025);
});

test("a clip is keyed when it first plays, and not before", () => {
  const model = createCharacterModel({ scene: mannequin.scene });
  const isKeyed = (name) =>
    "value" in Object.getOwnPropertyDescriptor(AnimationClip.findByName(model.animations, name), "tracks");
  stage(model, [ledgeHang], [FLOOR, LEDGE]).play(CATCH);
  expect(["hang", "vault"].map(isKeyed)).toEqual([true, false]);
});

test("a game's own mode takes the clip and the hold of what it says that it holds", () => {
  const vine = defineFeature({
    name: "vine",
    version: 1,
    modes: { vine: { isHeldUp: true } },
    start: (step) => void enterMode(step, "vine"),
    steer: (step) => void Object.assign(step, { gravity: 0 }),
    findHandhold(out) {
      out.kind = "rope";
      Object.assign(out.point, { x: 5, y: 6, z: 0 });
      return true;
    },
  });
  const { play, clips, joint } = stage(mannequin, [vine], []);
  play([[1, [0, 0]]]);
  expect(clips.at(-1)).toBe("swing");
  expect(joint("head").x - joint("hips").x).toBeGreaterThan(0.3);
});

test("a table with no clips for the moves never strides in mid-air", () => {
  const motion = createMotion(
    guessMotionTable({ clips: ["Idle", "Run", "Fall"].map((name) => ({ name, duration: 1 })) }),
  );
  const world = createWorld();
  for (const box of [FLOOR, LEDGE]) addMesh(world, toTriangles(box));
  const hero = spawnCharacter(world, { features: [ledgeHang, glide, motion] });
  const shown = new Set();
  for (const [seconds, [x, z], buttons] of [...CATCH, [0.5, [1, 0]], [1.5, [0, -1], { glide: true }]]) {
    Object.assign(Object.assign(hero.input, { jump: false }, buttons).move, { x, z });
    for (let tick = 0; tick < seconds * 60; tick++) {
      stepWorld(world);
      if (hero.state.mode !== "walk") shown.add(`${hero.state.mode}: ${getMotionPose(world, hero).clip.name}`);
    }
  }
  expect([...shown]).toEqual(["hang: Fall", "glide: Fall"]);
});

test("an onlooker's view shows the same clips, with the palms on the ledge", () => {
  const features = [ledgeHang, mannequin.motion];
  const net = createNetwork((world) => [FLOOR, LEDGE].map((box) => addMesh(world, toTriangles(box))), { features });
  const [climber, onlooker] = [0, 5].map((x) => net.join({ features, position: { x, y: 0, z: 0 } }));
  net.run(60);
  const view = createCharacterView(onlooker.client.world, remoteOf(onlooker, climber.body), mannequin);
  const clips = [];
  function play(script) {
    for (const [seconds, [x, z], buttons] of script) {
      Object.assign(Object.assign(climber.client.character.input, { jump: false }, buttons).move, { x, z });
      net.run(seconds * 60, () => {
        updateCharacterView(view, 1 / 60);
        if (clips.at(-1) !== view.pose.clip.name) clips.push(view.pose.clip.name);
      });
    }
  }
  play([...CATCH, [1, [1, 0]], [0.7, [0, 0]]]);
  for (const side of ["left", "right"]) expect(missEdge(getHandPosition(view, side), 2.7, 0.6)).toBeLessThan(0.025);
  play([
    [0.1, [0, 1]],
    [1.5, [0, 0]],
  ]);
  expect(clips.join(" ")).toMatch(/ hang shimmyLeft hang pullUp (\w+ )?idle$/);
});
