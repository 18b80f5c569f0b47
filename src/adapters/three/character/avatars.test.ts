import { measureClips } from "surefoot/animation";
import { createCharacterModel, createMannequin } from "surefoot/three";
import { Box3, BoxGeometry, Group, LOD, Mesh, Object3D, Vector3 } from "three";
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { createPuppet, loadGltf } from "../../../../testing/characters.ts";
import { has, sharedPath } from "../../../../testing/needs.ts";
import { copyModel } from "./copy.ts";
import { toRig } from "./tracks.ts";

beforeEach(() => void vi.spyOn(console, "warn").mockImplementation(() => {}));
afterEach(() => vi.restoreAllMocks());

class Collider extends Object3D {
  constructor(shape) {
    super();
    this.shape = shape;
  }
  updateWorldMatrix(parents, children) {
    super.updateWorldMatrix(parents, children);
    this.centre = this.shape.offset;
  }
}

class Sword extends Mesh {
  constructor({ length }) {
    super(new BoxGeometry(0.1, length, 0.1));
  }
}

class Lantern extends Group {
  constructor() {
    super();
    this.add(new Mesh(new BoxGeometry(0.1, 0.1, 0.1)));
  }
}

function createOwned() {
  const node = new Object3D();
  node.userData.owner = { node, self: node.userData };
  return node;
}

test.each([
  ["needs its constructor's argument later", () => new Collider({ offset: new Vector3() })],
  ["needs it at once", () => new Sword({ length: 0.2 })],
  ["makes its own children", () => new Lantern()],
  ["has levels of detail", () => new LOD().addLevel(new Lantern(), 0).addLevel(new Lantern(), 9)],
  ["has userData that points back at it", createOwned],
])("a model with a node that %s is drawn whole, and walks as it would without", (_, create) => {
  const plain = createMannequin();
  const scene = copyModel(plain.scene);
  const extra = Object.assign(create(), { name: "extra" });
  scene.getObjectByName("hips").add(extra).children.reverse();
  const puppets = [scene, plain.scene].map((it) =>
    createPuppet(createCharacterModel({ scene: it, animations: plain.animations })),
  );
  for (const { hero, run } of puppets) {
    hero.input.move.z = 1;
    run(0.7);
  }
  const { object } = puppets[0].view;
  const copy = object.getObjectByName("extra");

  expect(new Box3().setFromObject(object).isEmpty()).toBe(false);
  expect([copy.children.length, copy.geometry, copy.shape]).toEqual([
    extra.children.length,
    extra.geometry,
    extra.shape,
  ]);
  expect(Object.keys(copy.userData)).toEqual(Object.keys(extra.userData));
  for (const level of copy.levels ?? []) expect(level.object.parent).toBe(copy);
  expect(puppets[0].locate("leftFoot").distanceTo(puppets[1].locate("leftFoot"))).toBeLessThan(1e-6);
});

const standsForward = (model, left) => createPuppet(model).locate(left).x > 0;

test("a skeleton that faces -z is turned round, by a model and by a server alike", () => {
  const { scene } = createMannequin();
  const animations = [...createMannequin().animations];
  const forward = createCharacterModel({ scene, animations });
  const turned = copyModel(scene).rotateY(Math.PI);
  const model = createCharacterModel({ scene: turned, animations });
  const describe = ({ clips }) => clips.flatMap(({ speed = 0, heading = 0 }) => [speed, Math.cos(heading)]);
  const wanted = describe(forward.motion.table).map((it) => expect.closeTo(it, 3));

  expect(standsForward(model, "leftFoot")).toBe(true);
  expect(describe(model.motion.table)).toEqual(wanted);
  expect(describe(measureClips(toRig(turned, animations, model.tracks, 0)))).toEqual(wanted);
});

test("one whose sides are only misnamed is left as it is", () => {
  const mirrored = createMannequin();
  mirrored.scene.scale.x = -1;
  expect(createCharacterModel(mirrored).scene.quaternion.w).toBe(1);
});

test.skipIf(!has("shared")).each([
  ["godette.vrm", "footl_Armature"],
  ["debug-robot.vrm", "footL"],
])("%s faces forward, whether or not the game has turned it or kept only its scene", async (file, left) => {
  const gltf = await loadGltf(sharedPath("assets/characters", file));
  expect(standsForward(createCharacterModel(gltf, { height: 1.8 }), left)).toBe(true);
  expect(standsForward(createCharacterModel({ scene: gltf.scene }), left)).toBe(true);
  gltf.scene.rotation.y = Math.PI;
  expect(standsForward(createCharacterModel(gltf), left)).toBe(true);
});

test("a VRM 0.x whose bones' names say nothing is turned once", () => {
  const scene = new Group().add(Object.assign(new Object3D(), { name: "左足" }).translateX(-0.1));
  for (const marks of [{ userData: { gltfExtensions: { VRM: {} } } }, { meta: { metaVersion: "0" } }]) {
    for (const yaw of [0, Math.PI]) {
      scene.rotation.y = yaw;
      expect(standsForward(createCharacterModel({ scene, ...marks }), "左足")).toBe(true);
    }
  }
});
