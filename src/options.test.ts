// Every public function treats its options alike.
import * as core from "surefoot";
import * as animation from "surefoot/animation";
import * as features from "surefoot/features";
import * as grid from "surefoot/grid";
import { loadLevel } from "surefoot/level";
import * as net from "surefoot/net";
import * as npc from "surefoot/npc";
import * as replay from "surefoot/replay";
import { Vector2 } from "three";
import { describe, expect, test } from "vitest";

const ORIGIN = { x: 0, y: 0, z: 0 };
const ABOVE = { x: 0, y: 3, z: 0 };
const DOWN = { x: 0, y: -1, z: 0 };
const BOX = { min: ORIGIN, max: { x: 1, y: 1, z: 1 } };
const FLOOR = { positions: [-4, 0, -4, -4, 0, 4, 4, 0, 4, 4, 0, -4], indices: [0, 1, 2, 0, 2, 3] };
const MAP = { width: 4, height: 4 };

/** What a game may keep in a record that it spreads into options. */
const OWN_KEYS = Object.fromEntries(
  `id type kind title label tag description health hp maxHealth mana stamina damage armor weight mass level score lives
  life faction hostile color model texture sprite sound icon inventory items spell cooldown duration ammo price rarity
  dialogue state status visible player enemy strength resistance portrait`
    .split(/\s+/)
    .map((key) => [key, "own"]),
);

function createGame() {
  const world = core.createWorld();
  core.addMesh(world, FLOOR);
  const board = grid.createGrid(MAP);
  const bake = () => npc.bakeNavigation(world);
  return { world, hero: core.spawnCharacter(world), board, walker: grid.spawnWalker(board), bake };
}

// biome-ignore lint/suspicious/noExplicitAny: the options are wrong on purpose
type Call = (game: ReturnType<typeof createGame>, options: any) => unknown;

/** Each function, how to call it, and wrong names with those that were meant. */
const CALLS: [string, Call, Record<string, string>][] = [
  ["createWorld", (_, o) => core.createWorld(o), { tickrate: "tickRate", fixedTimeStep: "tickRate" }],
  [
    "addMesh",
    (g, o) => core.addMesh(g.world, { ...FLOOR, ...o }),
    { oneway: "oneWay", layer: "layers", friction: "surface" },
  ],
  ["a surface", (g, surface) => core.addMesh(g.world, { ...FLOOR, surface }), { fricton: "friction" }],
  [
    "addPlatform",
    (g, o) => core.addPlatform(g.world, { ...FLOOR, poseAt() {}, ...o }),
    { oneway: "oneWay", yoyo: "loop" },
  ],
  [
    "moveMesh",
    (g, o) => core.moveMesh(g.world, core.addMovingMesh(g.world, FLOOR), o),
    { translation: "position", quaternion: "rotation" },
  ],
  [
    "spawnCharacter",
    (g, o) => core.spawnCharacter(g.world, o),
    {
      jumpHeight: "jumpSpeed",
      jumpVelocity: "jumpSpeed",
      moveSpeed: "speed",
      maxWalkSpeed: "speed",
      stepOffset: "stepHeight",
      capsuleRadius: "radius",
      airControl: "airAcceleration",
      terminalVelocity: "maxFallSpeed",
      slopeLimit: "maxSlopeDegrees",
      maxSlopeClimbAngle: "maxSlopeDegrees",
      rotation: "yaw",
      postion: "position",
    },
  ],
  [
    "spawnCharacter with a feature",
    (g, o) => core.spawnCharacter(g.world, { features: [features.sprint], ...o }),
    { runSpeed: "sprintSpeed", sprintspeed: "sprintSpeed" },
  ],
  ["configureCharacter", (g, o) => core.configureCharacter(g.world, g.hero, o), { jumpHeight: "jumpSpeed" }],
  ["addFeature", (g, o) => core.addFeature(g.world, g.hero, features.doubleJump, o), { maxJumps: "airJumps" }],
  ["teleportCharacter", (g, o) => core.teleportCharacter(g.world, g.hero, ABOVE, o), { keepvelocity: "keepVelocity" }],
  ["applyImpulse", (g, o) => core.applyImpulse(g.world, g.hero, ABOVE, o), { stun: "stunTime" }],
  ["castRay", (g, o) => core.castRay(g.world, ABOVE, DOWN, o), { far: "maxDistance", layerMask: "layers" }],
  ["castCapsule", (g, o) => core.castCapsule(g.world, ABOVE, DOWN, o), { halfHeight: "height" }],
  ["overlapSphere", (g, o) => core.overlapSphere(g.world, ABOVE, o), { raduis: "radius" }],
  ["findFloor", (g, o) => core.findFloor(g.world, ABOVE, o), { maxdistance: "maxDistance" }],
  ["addTrigger", (g, o) => core.addTrigger(g.world, { ...BOX, ...o }), { layer: "layers" }],
  ["addWater", (g, o) => core.addWater(g.world, { ...BOX, ...o }), { flow: "current" }],
  ["addLadder", (g, o) => core.addLadder(g.world, { ...BOX, ...o }), { normal: "facing" }],
  ["spawnProjectile", (g, o) => core.spawnProjectile(g.world, { position: ABOVE, ...o }), { ttl: "lifetime" }],
  ["configureProbes", (g, o) => core.configureProbes(g.world, o), { contacts: "contact" }],
  ["createSequencer", (_, o) => animation.createSequencer(o), { maxclips: "maxClips" }],
  ["createGrid", (_, o) => grid.createGrid(MAP, o), { numberOfDirections: "directions" }],
  [
    "spawnWalker",
    (g, o) => grid.spawnWalker(g.board, { tile: { x: 1, y: 1 }, ...o }),
    { speed: "tilesPerSecond", facingDirection: "facing" },
  ],
  ["walkTo", (g, o) => grid.walkTo(g.board, g.walker, { x: 2, y: 2 }, o), { noPathFoundStrategy: "ifNoPath" }],
  ["a place", (g, o) => grid.walkTo(g.board, g.walker, { x: 2, y: 2, ...o }), { charLayer: "layer" }],
  ["setTile", (g, o) => grid.setTile(g.board, { x: 2, y: 2 }, o), { collides: "solid" }],
  ["createHost", (g, o) => net.createHost(g.world, o), { patchRate: "snapshotRate" }],
  ["createSimulatedLink", (_, o) => net.createSimulatedLink({ deliver() {}, ...o }), { packetLoss: "loss" }],
  ["startRecording", (g, o) => replay.startRecording(g.world, o), { maxDuration: "seconds" }],
  ["bakeNavigation", (g, o) => npc.bakeNavigation(g.world, o), { walkableClimb: "stepHeight", cs: "cellSize" }],
  ["findNearestPoint", (g, o) => npc.findNearestPoint(g.bake(), ABOVE, o), { halfExtents: "maxDistance" }],
  [
    "spawnNpc",
    (g, o) => npc.spawnNpc(npc.createCrowd(g.world, g.bake()), o),
    { stoppingDistance: "stopDistance", jumpHeight: "jumpSpeed" },
  ],
];

/** Words that these functions do have a use for. */
const TAKEN: Record<string, string[]> = {
  spawnWalker: ["label"],
  createGrid: ["sprite"],
  setTile: ["weight"],
  startRecording: ["duration"],
};

describe.each(CALLS)("%s", (name, call, slips) => {
  test.each(Object.entries(slips))("refuses %s, and names %s", (typed, meant) => {
    expect(() => call(createGame(), { [typed]: 1 })).toThrow(`there is no option "${typed}". Did you mean ${meant}?`);
  });

  test("lets a game's own keys pass", () => {
    const own = Object.entries(OWN_KEYS).filter(([key]) => !TAKEN[name]?.includes(key));
    expect(() => call(createGame(), Object.fromEntries(own))).not.toThrow();
  });
});

test("a loader rejects a wrong name before it reads anything", async () => {
  await expect(loadLevel(new Uint8Array(), { upAxis: "z" } as object)).rejects.toThrow("Did you mean up?");
});

test("a feature's setting is no slip, whatever it is called", () => {
  const spin = core.defineFeature({ name: "spin", version: 1, settings: { jumpHeight: 1, rotation: 0 } });
  const { settings } = core.spawnCharacter(createGame().world, { features: [spin], jumpHeight: 2, rotation: 3 });
  expect(settings).toMatchObject({ jumpHeight: 2, rotation: 3 });
});

test("a library's vector is a place", () => {
  const { board, walker } = createGame();
  grid.teleportWalker(board, walker, new Vector2(2, 3));
  expect(walker.state.tile).toEqual({ x: 2, y: 3 });
});

test("configureCharacter names the function that changes what is no setting", () => {
  const { world, hero } = createGame();
  expect(() => core.configureCharacter(world, hero, { position: ABOVE } as object)).toThrow("Use teleportCharacter.");
});
