import RAPIER from "@dimforge/rapier3d-compat";
import {
  type Character,
  createWorld,
  getDrawPose,
  getMeshPose,
  type Mesh,
  onBeforeTick,
  stepWorld,
  type World,
} from "surefoot";
import { disposeClient } from "surefoot/net";
import { connectRapier, findColliderMesh } from "surefoot/rapier";
import { expect, test } from "vitest";
import { at } from "../../../testing/moving.ts";
import { createNetwork, POOR_LINK } from "../../../testing/network.ts";
import { Body, Collider } from "../../../testing/rapier.ts";
import { dotQuat, type Pose } from "../../base/pose.ts";
import { distance } from "../../base/vector.ts";

type Engine = "stepped" | "idle" | "none";

function buildYard(world: World, engine: Engine) {
  const physics = new RAPIER.World(at(0, -20, 0));
  const addCrate = (x: number, y: number): RAPIER.RigidBody => {
    const body = physics.createRigidBody(Body.dynamic().setTranslation(x, y, 0));
    const turn = { x: 0, y: 0.6, z: 0, w: 0.8 };
    physics.createCollider(Collider.cuboid(0.5, 0.5, 0.5).setTranslation(0.2, 0, 0).setRotation(turn), body);
    return body;
  };
  const floor = physics.createCollider(Collider.cuboid(50, 1, 50).setTranslation(0, -1, 0));
  const raft = physics.createRigidBody(Body.kinematicVelocityBased().setTranslation(0, 0.2, 10));
  physics.createCollider(Collider.cuboid(2, 0.1, 2), raft);
  const crates = [addCrate(3, 0.5), addCrate(6, 0.5)];
  if (engine === "stepped") onBeforeTick(world, () => physics.step());
  const link = connectRapier(engine === "none" ? createWorld() : world, physics);
  return { physics, link, floor, raft, crates, addCrate };
}

function connect(engine: Engine) {
  const yards: ReturnType<typeof buildYard>[] = [];
  const net = createNetwork((world) => yards.push(buildYard(world, yards.length === 0 ? "stepped" : engine)));
  const join = (position = at(0, 0, -5), link: object = POOR_LINK) => ({
    ...net.join({ position }, link),
    yard: yards[yards.length - 1],
  });
  return { net, host: yards[0], join };
}

const poseOf = (body: RAPIER.RigidBody): Pose => ({ position: body.translation(), rotation: body.rotation() });

function expectSamePose(a: Pose, b: Pose): void {
  expect(distance(a.position, b.position)).toBeLessThan(1e-4);
  expect(Math.abs(dotQuat(a.rotation, b.rotation))).toBeCloseTo(1, 5);
}

function expectSameMeshes(client: World, host: World): void {
  expect([...client.meshes.keys()].sort()).toEqual([...host.meshes.keys()].sort());
  for (const [id, mesh] of host.meshes)
    expectSamePose(getMeshPose(client, client.meshes.get(id) as Mesh), getMeshPose(host, mesh));
}

test.each<Engine>(["stepped", "idle", "none"])(
  "a client whose Rapier is %s sees a crate tumble, and sleep for free",
  (engine) => {
    const { net, host, join } = connect(engine);
    const { client, peer, yard, edits } = join();
    net.run(90);
    const measureBytes = (): number => {
      const before = peer.stats.bytesSent;
      net.run(60);
      return peer.stats.bytesSent - before;
    };
    const quiet = measureBytes();
    host.crates[0].setLinvel(at(-2, 8, 1), true);
    host.crates[0].setAngvel(at(5, 1, 3), true);
    expect(measureBytes()).toBeGreaterThan(2 * quiet);
    net.run(360);

    expect(measureBytes()).toBeLessThan(1.2 * quiet);
    expectSameMeshes(client.world, net.world);
    expect(edits).toHaveLength(engine === "none" ? 4 : 0);
    if (engine !== "none") expectSamePose(poseOf(yard.crates[0]), poseOf(host.crates[0]));
    if (engine === "stepped") expect(yard.crates[0].isSleeping()).toBe(true);
  },
);

test.each<Engine>(["stepped", "none"])(
  "bodies come and go in play, for early and late joiners whose Rapier is %s",
  (engine) => {
    const { net, host, join } = connect(engine);
    const early = join();
    net.run(60);
    const added = host.addCrate(-4, 2);
    const twin = early.yard.addCrate(-9, 5);
    net.run(30);
    host.physics.removeRigidBody(host.crates[0]);
    host.floor.setTranslation(at(1, -1, 0));
    net.run(60);
    const late = join(at(0, 0, -8));
    net.run(180);

    for (const { client } of [early, late]) expectSameMeshes(client.world, net.world);
    if (engine === "none") return;
    expectSamePose(poseOf(twin), poseOf(added));
    const [gone] = late.yard.crates;
    expect([gone.isEnabled(), findColliderMesh(late.yard.link, gone.collider(0))]).toEqual([false, null]);
    expect(late.yard.floor.translation().x).toBe(1);

    disposeClient(late.client);
    gone.setLinvel(at(0, 5, 0), true);
    for (let tick = 0; tick < 10; tick++) stepWorld(late.client.world);
    const mesh = findColliderMesh(late.yard.link, gone.collider(0)) as Mesh;
    expect(getMeshPose(late.client.world, mesh).position.y).toBeGreaterThan(0.8);
  },
);

test("a body that only the client has stays its own", () => {
  const { net, join } = connect("stepped");
  const { yard } = join();
  net.run(60);
  const ball = yard.physics.createRigidBody(Body.dynamic().setTranslation(-6, 3, 0));
  yard.physics.createCollider(Collider.ball(0.25), ball);
  net.run(90);
  expect(ball.translation().y).toBeCloseTo(0.25, 1);
});

test.each<Engine>(["stepped", "none"])("a player rides a body, on a client whose Rapier is %s", (engine) => {
  const { net, host, join } = connect(engine);
  const { client, body } = join(at(0, 0.3, 10));
  net.run(90);
  host.raft.setLinvel(at(2, 0, 0), true);
  const raft = client.world.meshes.get(body.state.groundMesh) as Mesh;
  let slip = 0;
  net.run(180, () => {
    const { position } = getDrawPose(client.world, client.character as Character);
    slip = Math.max(slip, Math.abs(position.x - getMeshPose(client.world, raft).position.x));
  });
  expect(body.state.position.x).toBeGreaterThan(5);
  expect(slip).toBeLessThan(0.05);
});
