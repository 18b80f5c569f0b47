// What is passed by mistake where a world and a character are wanted.
import { addMesh, createWorld } from "surefoot";
import { findMotion, getMotionPose, listQueuedClips, playAction } from "surefoot/features";
import { bakeNavigation, createCrowd, spawnNpc } from "surefoot/npc";
import * as three from "surefoot/three";
import { Group, PerspectiveCamera } from "three";
import { expect, test } from "vitest";

const world = createWorld();
addMesh(world, { positions: [-5, 0, -5, 0, 0, 5, 5, 0, -5], indices: [0, 1, 2] });
const model = three.createMannequin();
const camera = new PerspectiveCamera();
const crowd = createCrowd(world, bakeNavigation(world));
const npc = spawnNpc(crowd, { position: { x: 0, y: 0, z: 0 }, features: [model.motion] });

test.each(
  Object.entries({
    createCharacterView: (it) => three.createCharacterView(world, it, model),
    createControls: (it) => three.createControls(world, it, camera, { devices: [] }),
    addCulledObject: (it) => three.addCulledObject(three.createPortalCulling(world), new Group(), it),
    updatePortalCulling: (it) => three.updatePortalCulling(three.createPortalCulling(world), camera, it),
    updateRoomLighting: (it) => three.updateRoomLighting(three.createRoomLighting(world), it, 0),
    getMotionPose: (it) => getMotionPose(world, it),
    playAction: (it) => playAction(world, it, "wave"),
    listQueuedClips,
    findMotion,
  }),
)("%s tells whoever gives it an NPC to pass its character", (name, call) => {
  expect(() => call(npc as never)).toThrow(new RegExp(`^${name}: .* pass npc.character`));
  expect(() => call(null as never)).toThrow(`${name}: expected a character`);
  expect(() => call(npc.character)).not.toThrow();
});

test("a crowd is not taken for a world", () => {
  const message = "the first argument must be a world";
  expect(() => three.createCharacterViews(crowd as never, () => model)).toThrow(message);
  expect(() => three.createCharacterView(crowd as never, npc.character, model)).toThrow(message);
  expect(() => three.createControls(crowd as never, npc.character, camera)).toThrow(message);
});
