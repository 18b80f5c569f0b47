// One character and one script, in three.js and in Babylon.js. A left-handed scene gets their mirror image.
import { readFileSync } from "node:fs";
import "@babylonjs/loaders/glTF/2.0/Extensions/EXT_texture_webp.js";
import "@babylonjs/loaders/glTF/2.0/Extensions/EXT_meshopt_compression.js";
import { MeshoptCompression } from "@babylonjs/core/Meshes/Compression/meshoptCompression.js";
import { MeshoptDecoder } from "meshoptimizer";
import { addLadder, addMesh, addPlatform, advanceWorld, createWorld, spawnCharacter } from "surefoot";
import * as babylon from "surefoot/babylon";
import { climb, ledgeHang, mantle, playAction } from "surefoot/features";
import * as three from "surefoot/three";
import { BoxGeometry, Mesh, Texture, Vector3 } from "three";
import { describe, expect, test } from "vitest";
import { createScene, HANDS, importFile } from "../../../../testing/babylon.ts";
import { loadGltf } from "../../../../testing/characters.ts";
import { has, sharedPath } from "../../../../testing/needs.ts";

const FRAME = 1 / 50;
const MILLIMETRE = 0.001;

// Babylon would download its decoder.
Object.defineProperty(MeshoptCompression, "Default", {
  value: {
    decodeGltfBufferAsync: (bytes, ...layout) =>
      MeshoptDecoder.decodeGltfBufferAsync(layout[0], layout[1], bytes, layout[2], layout[3]),
  },
});

function addMeshopt(parser) {
  parser.options.meshoptDecoder = MeshoptDecoder;
  parser.loadImageSource = async () => new Texture();
  return { name: "meshopt" };
}

const box = (size, [x, y, z], roll = 0) => new BoxGeometry(...size).rotateZ(roll).translate(x, y, z);
const FLOOR = box([60, 1, 60], [0, -0.5, 0]);

/** Each part of a script is its seconds, its move, and its other input. `shows` are clips that the mannequin must play. */
const COURSES = {
  "stairs, with a point to look at": {
    boxes: [FLOOR, ...[1, 2, 3, 4, 5, 6].map((step) => box([9, 0.16, 9], [0, 0.16 * step - 0.08, 5.2 + 0.3 * step]))],
    lookAt: [4, 2.5, 6],
    script: [
      [1.6, [0.1, 0.3]],
      [0.5, [-0.8, 0.6]],
      [0.7, [0, 0], { jump: true }],
      [0.4, [0, 0], { wave: true }],
    ],
    shows: ["walk", "run", "fall"],
  },
  "strafing across a slope": {
    boxes: [box([60, 1, 60], [0, -0.6, 0], 0.3)],
    face: [0.2, 1],
    script: [
      [0.9, [0.3, 0]],
      [0.7, [-1, 0.3]],
      [0.5, [0.1, -0.3]],
      [0.4, [0, 0]],
    ],
    shows: ["walkLeft", "runRight", "walkBackward"],
  },
  "a ladder": {
    boxes: [FLOOR, box([4, 2.4, 4], [0, 1.2, 3])],
    ladder: true,
    features: [climb, mantle],
    script: [[2.4, [0, 1]]],
    shows: ["climb"],
  },
  "a ledge": {
    boxes: [FLOOR, box([18, 2.7, 4], [0, 1.35, 2.6])],
    features: [ledgeHang],
    script: [
      [0.3, [0, 0]],
      [0.6, [0, 0.4], { jump: true }],
      [0.5, [0, 0]],
      [0.7, [1, 0]],
      [0.5, [-1, 0]],
    ],
    shows: ["shimmyLeft", "shimmyRight"],
  },
  "a turntable, with another up": {
    boxes: [],
    up: [0.1, 1, 0],
    turntable: box([20, 1, 20], [0, -0.6, 0]),
    script: [
      [0.6, [0, 0]],
      [0.8, [0.2, 0.2]],
    ],
    shows: ["walk"],
  },
};

/** `sign` is -1 to mirror the course. */
function stage(api, model, course, sign) {
  const point = (x, y, z) => ({ x: sign * x, y, z });
  const world = createWorld();
  for (const geometry of course.boxes) addMesh(world, toTriangles(geometry, sign));
  if (course.ladder)
    addLadder(world, { min: { x: 0.1 * sign - 0.4, y: 0, z: 0.8 }, max: { x: 0.1 * sign + 0.4, y: 2.4, z: 1 } });
  if (course.turntable) {
    const poseAt = (seconds, { rotation }) =>
      Object.assign(rotation, { y: sign * Math.sin(seconds / 4), w: Math.cos(seconds / 4) });
    addPlatform(world, { ...toTriangles(course.turntable, sign), poseAt });
  }
  const up = point(...new Vector3(...(course.up ?? [0, 1, 0])).normalize().toArray());
  const hero = spawnCharacter(world, { up, features: [...(course.features ?? []), model.motion] });
  if (course.face) Object.assign(hero.input.face, point(course.face[0], 0, course.face[1]));
  const view = api.createCharacterView(world, hero, model, { lookAt: course.lookAt ? point(...course.lookAt) : null });
  function step([x, z], buttons) {
    Object.assign(hero.input, { jump: false }, buttons);
    Object.assign(hero.input.move, point(x, 0, z));
    advanceWorld(world, FRAME);
    api.updateCharacterView(view, FRAME);
  }
  return { world, hero, view, step };
}

function toTriangles(geometry, sign) {
  const mesh = new Mesh(geometry);
  mesh.scale.x = sign;
  return three.extractTriangles(mesh);
}

/** The farthest apart that any joint or palm is drawn, and the clips that were shown. */
function compare(models, course, sign, begin?) {
  const [ours, theirs] = [stage(babylon, models.babylon, course, sign), stage(three, models.three, course, 1)];
  const nodes = ours.view.object.getChildTransformNodes();
  const joints = Object.keys(models.three.bones).map((bone) => [
    nodes.find(({ name }) => name === models.babylon.bones[bone]),
    theirs.view.object.getObjectByName(models.three.bones[bone]),
  ]);
  const miss = ({ x, y, z }, place) => place.distanceTo({ x: sign * x, y, z });
  const shown = new Set();
  let worst = 0;
  for (const [seconds, move, buttons] of course.script) {
    for (let frame = 0; frame < seconds / FRAME; frame++) {
      for (const { step } of [ours, theirs]) step(move, buttons);
      shown.add(ours.view.pose.clip.name);
      worst = Math.max(
        worst,
        ...joints.map(([node, bone]) => miss(node.getAbsolutePosition(), bone.getWorldPosition(new Vector3()))),
        miss(babylon.getHandPosition(ours.view, "left"), three.getHandPosition(theirs.view, "left")),
      );
    }
    begin?.(ours, theirs);
    begin = undefined;
  }
  return { worst, shown: [...shown], joints: joints.length };
}

const threeModels = new Map();

describe.each(HANDS)("in a %s-handed scene", (hand) => {
  const sign = hand === "left" ? -1 : 1;
  const createMannequins = () => ({
    babylon: babylon.createMannequin({ scene: createScene(hand) }),
    three: three.createMannequin(),
  });

  test.each(Object.keys(COURSES))("the mannequin's joints are where three.js has them, on %s", (name) => {
    const { worst, shown, joints } = compare(createMannequins(), COURSES[name], sign);
    expect(shown).toEqual(expect.arrayContaining(COURSES[name].shows));
    expect(joints).toBe(18);
    expect(worst).toBeLessThan(MILLIMETRE);
  });

  test("a clip that turns the body is shown turning the way that the body does", () => {
    const course = {
      boxes: [FLOOR],
      script: [
        [0.2, [0, 0]],
        [1, [0, 0]],
      ],
    };
    const { worst, shown } = compare(createMannequins(), course, sign, (ours, theirs) => {
      playAction(ours.world, ours.hero, sign < 0 ? "turnRight" : "turnLeft");
      playAction(theirs.world, theirs.hero, "turnLeft");
    });
    expect(shown).toContain("turnLeft");
    expect(worst).toBeLessThan(MILLIMETRE);
  });

  test
    .skipIf(!has("shared"))
    .each(
      [
        ["cesium-man.glb"],
        ["godette.vrm"],
        ["valid-avatar.glb", "clips/viverse-walk.glb"],
        ...(sign < 0
          ? [["debug-robot.vrm"], ["gdquest-gdbot.glb"], ["kaykit-knight.glb"], ["mesh2motion-female.glb"]]
          : []),
      ].map((files) => [files.join(" with "), files]),
    )("so are those of %s", async (_, files: string[]) => {
    const scene = createScene(hand);
    const paths = files.map((file) => sharedPath("assets/characters", file));
    async function make(api, load) {
      const [file, ...clips] = await Promise.all(paths.map((path) => load(path)));
      return api.createCharacterModel(file, { height: 1.7, ...(clips.length > 0 && { clips: { Walk: clips[0] } }) });
    }
    const models = {
      babylon: await make(babylon, (path) => importFile(scene, readFileSync(path), { skipMaterials: true })),
      three: threeModels.get(files.join()) ?? (await make(three, (path) => loadGltf(path, addMeshopt))),
    };
    threeModels.set(files.join(), models.three);

    expect(Object.keys(models.babylon.bones).sort()).toEqual(Object.keys(models.three.bones).sort());
    expect(models.babylon.roles).toEqual(models.three.roles);
    for (const [name, course] of Object.entries(COURSES)) {
      expect(compare(models, course, sign).worst, name).toBeLessThan(MILLIMETRE);
    }
  });
});
