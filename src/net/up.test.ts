// Prediction, remotes and lag compensation, for bodies whose up is not +y.

import * as s from "surefoot";
import { climb, crouch, fly, mannequinMotion, mantle, swim } from "surefoot/features";
import { findFacing, rotateVec3, vec3 } from "surefoot/kit";
import { castRayAsPeer, createClient, receiveFromHost, receiveFromPeer, stepClient, stepHost } from "surefoot/net";
import { describe, expect, test } from "vitest";
import { at, block, seenFrom, slab, turn } from "../../testing/moving.ts";
import { addFloor, createNetwork, eventsOf, type Player, POOR_LINK, remoteOf } from "../../testing/network.ts";
import { ORIGIN, planet, ring, TILT, TILTED_UP, tilt, tiltShape, walkAhead } from "../../testing/planets.ts";
import { createRandom } from "../../testing/random.ts";
import { box, floor, stairs, toMesh } from "../../testing/shapes.ts";
import { dotQuat } from "../base/pose.ts";
import { addScaled, distance, dot, lengthOf, lerpVec3, scaleVec3 } from "../base/vector.ts";
import { putUp } from "../character/tilt.ts";

const CLEAN = { latency: 0.05 };
const LINKS = [
  ["clean", CLEAN],
  ["poor", POOR_LINK],
] as const;
const Z_UP = at(0, 0, 1);
const GLOBE = toMesh(planet(8));

function addPlanet(world: s.World): void {
  s.addMesh(world, GLOBE);
  s.addGravityField(world, { position: ORIGIN, radius: 20 });
}

function addTiltedFloor(world: s.World): void {
  s.addMesh(world, toMesh(tiltShape(floor({ x: [-90, 90], z: [-90, 90] }))));
}

function angleBetween(a: s.Quat, b: s.Quat): number {
  return 2 * Math.acos(Math.min(1, Math.abs(dotQuat(a, b))));
}

/** Returns what to call after each tick. It keeps the most that the drawn pose has changed in half a tick. */
function watchDrawing({ client: { world } }: Player, character: s.Character) {
  const most = { radians: 0, metres: 0, gap: 0 };
  let last: Required<s.DrawPose> | undefined;
  const look = (): void => {
    for (const blend of [0, 0.5, 1]) {
      world.clock.blend = blend;
      const pose = s.getDrawPose(world, character);
      const radians = last ? angleBetween(last.rotation, pose.rotation) : 0;
      if (blend === 0) most.gap = Math.max(most.gap, radians);
      most.radians = Math.max(most.radians, radians);
      most.metres = Math.max(most.metres, last ? distance(last.position, pose.position) : 0);
      last = pose;
    }
  };
  return { most, look };
}

describe("prediction", () => {
  test.each([0, 0.05, 0.2])("a player who hops round a planet is never corrected, with %f s of latency", (latency) => {
    const net = createNetwork(addPlanet);
    const { client, body } = net.join({ position: at(0, 8, 0) }, { latency });
    net.run(120);
    let lowest = 1;
    net.run(1200, (tick) => {
      findFacing(client.input.move, client.character);
      Object.assign(client.input, { jump: tick % 70 < 5 });
      Object.assign(client.input.aim, body.state.up);
      lowest = Math.min(lowest, body.state.up.y);
    });
    expect(lowest).toBeLessThan(-0.999);
    expect(eventsOf(net.events, body, "land").length).toBeGreaterThan(12);
    expect(client.stats).toMatchObject({ corrections: 0, rejected: 0 });
  });

  test("a player who goes through every mode in a tilted world is never corrected, and is seen in each", () => {
    const features = [climb, crouch, fly, mantle, swim, mannequinMotion];
    const volume = (min, max) => {
      const [centre, half] = [
        tilt(lerpVec3(vec3(), min, max, 0.5)),
        scaleVec3(vec3(), addScaled(vec3(), max, min, -1), 0.5),
      ];
      return { min: addScaled(vec3(), centre, half, -1), max: addScaled(vec3(), centre, half, 1), rotation: TILT };
    };
    const build = (world) => {
      addTiltedFloor(world);
      s.addMesh(world, toMesh(tiltShape([...box([-9, 0, 4], [9, 3, 7]), ...box([-9, 0, 14], [9, 1.6, 17])])));
      s.addLadder(world, volume(at(-1, 0, 3.9), at(1, 3, 4)));
      s.addWater(world, volume(at(-9, 0, 24), at(9, 3, 30)));
    };
    const net = createNetwork(build, { up: TILTED_UP, features });
    const [player, onlooker] = [ORIGIN, tilt(at(20, 0, 0))].map((position) => net.join({ position, features }, CLEAN));
    const { client, body } = player;
    net.run(90);
    const [modes, clips] = [0, 1].map(() => [new Set(), new Set()]);
    net.run(900, () => {
      const { z } = tilt(client.character.state.position, -1);
      Object.assign(client.input, {
        move: tilt(Z_UP),
        jump: z > 12.8 && z < 14,
        crouch: z > 33 && z < 35,
        fly: z > 37,
      });
      for (const [i, { state }] of [body, remoteOf(onlooker, body)].entries()) {
        modes[i].add(state.mode);
        clips[i].add(state.features.mannequin.playing);
      }
    });
    expect(client.stats.corrections).toBe(0);
    expect(modes[0]).toEqual(new Set(["walk", "climb", "mantle", "swim", "crouch", "fly"]));
    expect(modes[1]).toEqual(modes[0]);
    expect(clips[1]).toEqual(clips[0]);
  });

  test("a push beside the -y pole is corrected with no spin", () => {
    const net = createNetwork(addPlanet);
    const player = net.join({ position: at(0.3, -8, 0.05) }, { latency: 0.1 });
    net.run(120);
    const { most, look } = watchDrawing(player, player.client.character);
    net.run(120, (tick) => {
      if (tick === 1) s.applyImpulse(net.world, player.body, at(-4, -4, 0));
      look();
    });
    expect(player.body.state.position.x).toBeLessThan(-0.1);
    expect(player.client.stats.corrections).toBeGreaterThan(0);
    expect(player.client.character.state).toEqual(player.body.state);
    expect(most.radians).toBeLessThan(0.02);
    expect(most.gap).toBeLessThan(1e-3);
  });

  test.each([
    [at(1, 0, 0), 6, 0.15],
    [at(0, -1, 0), 6, 0.2],
    [at(0, -1, 0), Infinity, 0.25],
  ])("an up of %j from the host, at %f radians a second, is drawn with no pop", (up, tiltSpeed, limit) => {
    const net = createNetwork((world) => {
      addFloor(world);
      s.addMesh(world, block([-9, 4, -9], [9, 5, 9]));
      s.addMesh(world, block([-4, 0, -9], [-3, 4, 9]));
    });
    const player = net.join({ tiltSpeed, yaw: 1 }, { latency: 0.1 });
    const { client, body } = player;
    net.run(120);
    const { most, look } = watchDrawing(player, client.character);
    net.run(200, (tick) => {
      if (tick === 1) s.setCharacterUp(net.world, body, up);
      look();
    });
    expect(client.character.state).toMatchObject({ up, support: "ground", position: body.state.position });
    expect(
      angleBetween(
        ...[
          [client.world, client.character],
          [net.world, body],
        ].map((it) => s.getDrawPose(...it).rotation),
      ),
    ).toBeLessThan(1e-3);
    expect(most.radians).toBeLessThan(limit);
    expect(most.gap).toBeLessThan(2e-3);
  });

  test("a feature that wants an up of NaN costs only its peer", () => {
    const faulty = s.defineFeature({
      name: "faulty",
      version: 1,
      start({ wantedUp, character }) {
        if (character.state.stunTime > 0) wantedUp.x = Number.NaN;
      },
    });
    const net = createNetwork(addFloor, { features: [faulty] });
    const player = net.join({ features: [faulty] }, CLEAN);
    net.run(60);
    player.isStalled = true;
    s.applyImpulse(net.world, player.body, ORIGIN, { stunTime: 1 });
    net.run(5);
    expect(player.peer.error?.message).toMatch(/wantedUp/);
  });
});

describe.each(LINKS)("on a %s link, an onlooker", (_, link) => {
  test.each([
    ["a planet", addPlanet, {}, at(0, 8, 0)],
    [
      "a bumpy planet",
      (world) => {
        s.addMesh(world, toMesh(planet(8, 1, ([x, y, z]) => 0.3 * Math.sin(7 * x) * Math.cos(6 * y + 5 * z))));
        s.addGravityField(world, { position: ORIGIN, radius: 20, strength: 14 });
      },
      {},
      at(0, 9, 0),
    ],
    [
      "a ring",
      (world) => {
        s.addMesh(world, toMesh(ring(12, 8)));
        s.addGravityField(world, { position: ORIGIN, axis: Z_UP, radius: 14, repels: true });
      },
      {},
      at(0, -11.9, 0),
    ],
    [
      "tilted stairs",
      (world) => {
        addTiltedFloor(world);
        s.addMesh(world, toMesh(tiltShape(stairs({ landing: 2 }))));
      },
      { up: TILTED_UP },
      tilt(at(0, 0, -1)),
    ],
  ])("sees every jump and landing on %s, and no others", (_, build, options, position) => {
    const net = createNetwork(build, options);
    const onlooker = net.join({ position, blocksCharacters: false }, link);
    const random = createRandom("up");
    const bodies = Array.from({ length: 8 }, (_, yaw) =>
      s.spawnCharacter(net.world, { position, yaw, blocksCharacters: false, jumpSpeed: random(2, 7) }),
    );
    net.run(90);
    onlooker.events.length = net.events.length = 0;
    net.run(1200, (tick) => {
      for (const [i, body] of bodies.entries()) {
        walkAhead(body);
        if ("up" in options && tick % 90 === i) addScaled(body.input.move, position, body.state.position, -1);
        body.input.jump = i % 2 > 0 ? tick % 2 === 0 : random() < 0.02;
      }
    });
    for (const { input } of bodies) Object.assign(input, { move: at(0, 0, 0), jump: false });
    net.run(150);

    for (const type of ["leaveGround", "land"]) {
      const [real, seen] = [net.events, onlooker.events].map((all) => bodies.flatMap((it) => eventsOf(all, it, type)));
      expect(real.length).toBeGreaterThan(150);
      expect(seen).toHaveLength(real.length);
      const errors = real.map((event, i) => Math.abs(event.tick - seen[i].tick));
      expect(Math.max(...errors)).toBeLessThanOrEqual(link === CLEAN ? 0 : 3);
      if (type !== "land" || link !== CLEAN) continue;
      const misjudged = real.filter((it, i) => Math.abs(it.fallHeight - seen[i].fallHeight) > 0.2);
      expect(misjudged.length).toBeLessThan(real.length / 50);
    }
    for (const body of bodies) {
      const { state } = remoteOf(onlooker, body);
      expect(distance(state.position, body.state.position)).toBeLessThan(1e-3);
      expect(distance(state.up, body.state.up)).toBeLessThan(1e-3);
    }
  });

  test.each([20, 4])("sees a lap through both poles with no spin and no dip, at %i snapshots a second", (rate) => {
    const net = createNetwork(addPlanet, { snapshotRate: rate });
    const onlooker = net.join({ position: at(8, 0, 0) }, link);
    const body = s.spawnCharacter(net.world, { position: at(0, 8, 0), speed: 8 });
    net.run(240, () => walkAhead(body));
    const remote = remoteOf(onlooker, body);
    const { most, look } = watchDrawing(onlooker, remote);
    net.run(800, () => {
      walkAhead(body);
      look();
      const { position, up, support, speed } = remote.state;
      expect(support).toBe("ground");
      expect(dot(position, up)).toBeGreaterThan(7.96);
      expect(dot(position, up)).toBeLessThan(8.01);
      expect(Math.abs(findFacing(vec3(), remote).x)).toBeLessThan(0.02);
      if (link === CLEAN) expect(speed).toBeCloseTo(8, 0);
    });
    expect(most.radians).toBeLessThan(0.03);
    expect(most.gap).toBeLessThan(1e-6);
  });

  test("sees one who skims a ball on its side land only when it does, as it turns upright", () => {
    const net = createNetwork(addPlanet);
    const onlooker = net.join({ position: at(0, -8, 0), blocksCharacters: false }, link);
    const bodies = Array.from({ length: 30 }, () =>
      s.spawnCharacter(net.world, { position: at(0, 8, 0), blocksCharacters: false }),
    );
    net.run(90);
    net.run(200, (tick) => {
      const body = bodies[tick];
      if (!body) return;
      s.teleportCharacter(net.world, body, at(0, 8.4, 0));
      putUp(body, Z_UP);
      s.applyImpulse(net.world, body, at(11 + tick / 10, -4, 0));
      s.configureCharacter(net.world, body, { tiltSpeed: 3 + tick / 5 });
    });
    const [real, seen] = [net.events, onlooker.events].map((all) =>
      bodies.map((body) => eventsOf(all, body, "land").map(({ tick }) => tick)),
    );
    expect(real.flat().length).toBeGreaterThanOrEqual(30);
    expect(seen.map(({ length }) => length)).toEqual(real.map(({ length }) => length));
    if (link === CLEAN) expect(seen).toEqual(real);
  });

  test("sees a walk from wall to wall with the host's own edges", () => {
    const net = createNetwork((world) => {
      s.addMesh(world, block([-6, -1, -6], [6, 0, 6]));
      s.addMesh(world, block([-6, 0, 5], [6, 10, 6]));
      s.addMesh(world, block([-6, 9, -6], [6, 10, 6]));
      s.addMesh(world, block([-6, 0, -6], [6, 10, -5]));
      s.addGravityField(world, { min: at(-6, 0, -5), max: at(6, 1, 5) });
      s.addGravityField(world, { min: at(-6, 8, -5), max: at(6, 9, 5), down: at(0, 1, 0) });
      s.addGravityField(world, { min: at(-6, 0, 4), max: at(6, 9, 5), down: Z_UP });
      s.addGravityField(world, { min: at(-6, 0, -5), max: at(6, 9, -4), down: at(0, 0, -1) });
    });
    const onlooker = net.join({ position: at(4, 0, 0) }, link);
    const body = s.spawnCharacter(net.world);
    net.run(60);
    const ups = new Set<string>();
    net.run(700, () => {
      walkAhead(body);
      const { y, z } = remoteOf(onlooker, body).state.up;
      if (y * z === 0) ups.add(`${y} ${z}`);
    });
    Object.assign(body.input.move, ORIGIN);
    net.run(120);
    expect(ups.size).toBe(4);
    const [real, seen] = [net.events, onlooker.events].map((all) => eventsOf(all, body).map(({ type }) => type));
    expect(seen).toEqual(real);
  });

  test("sees those on a spinning planet upright on it, and one on a rocking deck upright in the world", () => {
    const net = createNetwork(
      (world) => {
        s.addPlatform(world, { ...GLOBE, poseAt: (t, pose) => Object.assign(pose, { rotation: turn("x", t / 2) }) });
        s.addGravityField(world, { position: ORIGIN, radius: 12 });
        const deck = toMesh(tiltShape(floor({ x: [-3, 3], z: [-3, 3] })));
        const rock = (t, pose) => Object.assign(pose, { position: at(40, 0, 0), rotation: turn("y", Math.sin(t) / 4) });
        s.addPlatform(world, { ...deck, poseAt: rock });
      },
      { up: TILTED_UP },
    );
    const onlooker = net.join({ position: at(8, 0, 0) }, link);
    const [rider, sailor] = [at(0, 8, 0), at(40, 0, 0)].map((position) => s.spawnCharacter(net.world, { position }));
    net.run(120);
    const { world } = onlooker.client;
    net.run(400, () => {
      const { position, up, support } = remoteOf(onlooker, rider).state;
      expect(dot(up, position) / lengthOf(position)).toBeGreaterThan(0.9999);
      expect(support).toBe("ground");
      const [there, here] = [
        [net.world, rider],
        [world, remoteOf(onlooker, rider)],
      ].map(([it, body]) => seenFrom(it, it.meshes.get(rider.state.groundMesh), findFacing(vec3(), body)));
      expect(distance(there, here)).toBeLessThan(0.02);
      expect(remoteOf(onlooker, sailor).state).toMatchObject({ up: world.up, support: "ground" });
    });
    expect(onlooker.client.stats.corrections).toBe(0);
  });

  test("sees a rider tilt with its seat, through a loop", () => {
    const net = createNetwork((world) => {
      addFloor(world);
      const loop = (t, pose) => Object.assign(pose, { position: at(0, 9, 0), rotation: turn("z", 2 * t) });
      s.addPlatform(world, { ...slab(), key: "car", poseAt: loop });
    });
    const [onlooker, rider] = [net.join({}, link), net.join({ position: at(5, 0, 0) }, link)];
    net.run(60);
    s.attachCharacter(net.world, rider.body, s.findMesh(net.world, "car"), {
      position: at(1, 0, 0),
      yaw: 0,
      tilts: true,
    });
    net.run(60);
    const { corrections } = rider.client.stats;
    const { world } = onlooker.client;
    net.run(300, () => {
      const car = s.findMesh(world, "car");
      const { position, rotation } = s.getDrawPose(world, remoteOf(onlooker, rider.body));
      expect(distance(seenFrom(world, car, position), at(1, 0, 0))).toBeLessThan(1e-3);
      expect(angleBetween(rotation, s.getMeshPose(world, car).rotation)).toBeLessThan(5e-3);
    });
    expect(rider.client.stats.corrections).toBe(corrections);
  });

  test("and a player who stands on a head under a planet see it there", () => {
    const net = createNetwork(addPlanet);
    const up = at(0.6, -0.8, 0);
    const base = s.spawnCharacter(net.world, { position: addScaled(vec3(), ORIGIN, up, 8), canBeStoodOn: true });
    const rider = net.join({ position: addScaled(vec3(), ORIGIN, up, 9.85) }, link);
    s.configureCharacter(net.world, rider.body, { pushesSoftly: false });
    const onlooker = net.join({ position: at(0, 8, 0) }, link);
    net.run(150);
    const { corrections } = rider.client.stats;
    net.run(100);
    expect(rider.client.stats.corrections).toBe(corrections);
    net.run(200, () => {
      walkAhead(base);
      for (const [{ client }, over] of [
        [rider, rider.client.character],
        [onlooker, remoteOf(onlooker, rider.body)],
      ]) {
        const under = remoteOf({ client }, base);
        const crown = addScaled(
          vec3(),
          s.getDrawPose(client.world, under).position,
          under.state.up,
          under.state.height,
        );
        expect(over.state.groundCharacter).toBe(base.id);
        expect(distance(s.getDrawPose(client.world, over).position, crown)).toBeLessThan(0.08);
      }
    });
  });

  test("hits the head that it saw, of one who runs round a planet", () => {
    const net = createNetwork(addPlanet);
    const shooter = net.join({ position: at(8, 0, 0) }, link);
    const target = s.spawnCharacter(net.world, { position: at(0, 8, 0), speed: 10 });
    net.run(120, () => walkAhead(target));
    const { client, peer, body } = shooter;
    let hits = 0;
    net.run(300, () => {
      walkAhead(target);
      const { position, up } = remoteOf(shooter, target).state;
      addScaled(client.input.aim, position, up, 1.6);
      if (lengthOf(body.input.aim) === 0) return;
      const before = structuredClone(target.state);
      const hit = castRayAsPeer(net.host, peer, { ...body.input.aim, x: 5 }, at(-1, 0, 0));
      if (hit?.character === target && hit.distance < 4.8) hits++;
      expect(target.state).toEqual(before);
    });
    expect(hits).toBeGreaterThan(link === CLEAN ? 285 : 260);
  });
});

describe("the world", () => {
  test("of a client with another up is refused", () => {
    const net = createNetwork(() => {}, { up: Z_UP });
    const { peer } = net.join();
    const client = createClient(s.createWorld(), { send: (bytes) => receiveFromPeer(net.host, peer, bytes) });
    Object.assign(peer, { send: (bytes) => receiveFromHost(client, bytes) });
    for (let tick = 0; tick < 5; tick++) {
      stepClient(client);
      stepHost(net.host);
    }
    expect(client.refusal).toMatchObject({
      reason: "level",
      message: expect.stringContaining("The client's up is (0, 1, 0), and the host's is (0, 0, 1)."),
    });
  });

  test("is seen as far in every direction, whatever its up", () => {
    const net = createNetwork(addTiltedFloor, { up: TILTED_UP, interestRadius: 10 });
    const { client } = net.join();
    const places = Array.from({ length: 225 }, (_, i) => at(4 * (i % 15) - 28, 0, 4 * Math.floor(i / 15) - 27));
    for (const place of places) s.spawnCharacter(net.world, { position: tilt(place) });
    net.run(30);
    expect(client.remotes).toHaveLength(places.filter((it) => lengthOf(it) <= 10).length);
  });

  test.each(LINKS)("gains and loses gravity fields on a %s link, for late joiners too", (_, link) => {
    const net = createNetwork((world) => s.addMesh(world, GLOBE));
    const first = net.join({ position: at(0, 8, 0) }, link);
    net.run(60);
    const field = s.addGravityField(net.world, { position: ORIGIN, radius: 20, strength: 9, key: "core" });
    net.run(60);
    const late = net.join({ position: at(0, -9, 0) }, link);
    net.run(120);
    for (const { client, body } of [first, late]) {
      expect(s.listGravityFields(client.world)).toMatchObject([{ key: "core", strength: 9, radius: 20 }]);
      expect(client.character.state).toEqual(body.state);
    }
    s.removeGravityField(net.world, field);
    net.run(60);
    expect(first.edits.map(({ type, kind }) => `${type} ${kind}`)).toEqual(["add gravityField", "remove gravityField"]);
    expect(s.listGravityFields(late.client.world)).toEqual([]);
    expect(late.client.character.state.up).toEqual(at(0, 1, 0));
  });

  test("shows a projectile that has fallen in a field on the platform where it lies", () => {
    const net = createNetwork((world) => {
      const sail = (t, pose) => Object.assign(pose, { position: tilt(at(t, 0, 0)), rotation: TILT });
      const mesh = s.addPlatform(world, { ...slab(9), key: "raft", poseAt: sail });
      s.addGravityField(world, { mesh, min: at(-9, 0, -9), max: at(9, 9, 9) });
    });
    const { client } = net.join({ position: tilt(at(0, 0.1, 5)) }, CLEAN);
    const velocity = rotateVec3(vec3(), at(1, 0, 0), TILT);
    const ball = s.spawnProjectile(net.world, { position: tilt(at(0, 2, 0)), velocity, restitution: 0, lifetime: 9 });
    net.run(240);
    expect(ball.state.support).toBe("ground");
    const [there, here] = [
      [net.world, ball],
      [client.world, client.projectiles[0]],
    ].map(([world, { state }]) => seenFrom(world, s.findMesh(world, "raft"), state.position));
    expect(distance(there, here)).toBeLessThan(0.01);
  });

  test.each(LINKS)("shows a shot that falls round a planet, and its hit, on a %s link", (_, link) => {
    const net = createNetwork(addPlanet);
    const { client, events } = net.join({ position: at(0, 0, 8) }, link);
    net.run(90);
    const shot = s.spawnProjectile(net.world, { position: at(0, 10, 0), velocity: at(11.5, 0, 0), removeOnHit: true });
    const path = new Map<number, s.Vec3>();
    net.run(240, () => {
      path.set(shot.state.ticks, { ...shot.state.position });
      for (const { state } of client.projectiles)
        expect(distance(state.position, path.get(state.ticks))).toBeLessThan(link === CLEAN ? 0.01 : 0.1);
    });
    const [[real], seen] = [net.events, events].map((all) => all.filter(({ type }) => type === "projectileHit"));
    expect(real.point.x).toBeGreaterThan(6);
    expect(seen.map(({ point }) => distance(point, real.point) < 1e-3)).toEqual([true]);
  });
});

// The limits are what it took before characters had an up.
test("an upright player takes no bytes for its up", () => {
  const net = createNetwork();
  const players = [at(0, 0, 0), at(30, 0, 0)].map((position) => net.join({ position }, CLEAN));
  net.run(600, (tick) => {
    for (const { client } of players)
      Object.assign(client.input, { move: at(tick % 80 < 40 ? 1 : -1, 0, 1), jump: tick % 50 < 9 });
    if (tick % 100 === 0) s.applyImpulse(net.world, players[0].body, at(1, 3, 0));
  });
  expect(players[0].client.stats.bytesSent).toBeLessThanOrEqual(19297);
  expect(players[0].peer.stats.bytesSent).toBeLessThanOrEqual(9303);
});
