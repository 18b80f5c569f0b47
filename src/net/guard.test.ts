// A game's feature meets numbers that only a cheat would send.
import { defineFeature, getFeatureState, stepWorld } from "surefoot";
import { addPeer } from "surefoot/net";
import { expect, test } from "vitest";
import { addFloor, createNetwork, remoteOf } from "../../testing/network.ts";

const FAULTS = {
  throws: (_, __, axis) => [{ power: 1 }][axis].power,
  "overflows the velocity": ({ character }, _, axis) => Object.assign(character.state.velocity, { x: axis * 1e9 }),
  "makes the velocity NaN": ({ character }, _, axis) =>
    Object.assign(character.state.velocity, { z: Math.sqrt(-axis) }),
  "makes the yaw NaN": ({ character }, _, axis) => Object.assign(character.state, { yaw: Math.sqrt(-axis) }),
  "shares NaN": (_, own, axis) => Object.assign(own, { charge: Math.sqrt(-axis) }),
};
const CASES = ["start", "steer", "move", "finish"].flatMap((phase) => Object.keys(FAULTS).map((name) => [name, phase]));

function setUp(phases) {
  const boost = defineFeature({
    name: "boost",
    version: 1,
    input: { power: 0 },
    state: { charge: 0 },
    shared: ["charge"],
    ...phases,
  });
  const network = createNetwork(addFloor, { features: [boost] });
  const cheat = network.join({ features: [boost] });
  const honest = network.join({ features: [boost], position: { x: 0, y: 0, z: 5 } });
  network.run(30);
  return { boost, network, cheat, honest };
}

test.each(CASES)("a feature that %s in %s costs its sender alone", (name, phase) => {
  const { network, cheat, honest } = setUp({
    [phase](step, own) {
      // A cheat's own client runs what it likes.
      const { power } = step.character.input;
      if (power !== 0 && step.world === network.world) FAULTS[name](step, own, power);
    },
  });
  Object.assign(cheat.client.input, { power: 1e6 });
  honest.client.input.move.x = 1;
  network.run(60);

  expect(network.world.tick).toBe(90);
  expect(cheat.peer.error).toBeInstanceOf(Error);
  expect(cheat.client.refusal).toMatchObject({ reason: "removed" });
  expect(network.host.peers).toEqual([honest.peer]);
  expect(honest.client.stats).toMatchObject({ rejected: 0, corrections: 0 });
  expect(honest.body.state.position.x).toBeGreaterThan(4);
  expect(remoteOf(honest, cheat.body).state.position.x).toBeCloseTo(cheat.body.state.position.x, 2);
});

test("a number that does its harm after its sender has gone is caught too, and the character can be taken over", () => {
  const { boost, network, cheat } = setUp({ steer: (step, own) => FAULTS.throws(step, own, own.charge) });
  const heir = addPeer(network.host, { character: cheat.body, send() {} });
  getFeatureState(cheat.body, boost).charge = 7;
  stepWorld(network.world);
  expect(heir.error).toBeInstanceOf(TypeError);
  expect(cheat.peer.error).toBeNull();
  network.run(1);

  getFeatureState(cheat.body, boost).charge = 7;
  network.run(1);
  expect(getFeatureState(cheat.body, boost)).toEqual({ charge: 0 });
});

test.each([1e6, -1e6, 1.5])(
  "an axis that is sent as %f keeps to its range on the host, as the client predicts",
  (power) => {
    const seen = [];
    const { network, cheat } = setUp({
      ranges: { power: [-0.3, 0.7] },
      start: ({ character }) => void seen.push(character.input.power),
      steer: ({ character, wish }) => void Object.assign(wish, { x: 5 * character.input.power }),
    });
    cheat.client.input.power = power;
    network.run(60);

    const allowed = power > 0 ? 0.7 : -0.3;
    expect([...new Set(seen)]).toEqual([0, allowed]);
    expect([cheat.body.input.power, cheat.body.state.velocity.x]).toEqual([allowed, 5 * allowed]);
    expect(cheat.client.stats.corrections).toBe(0);
  },
);
