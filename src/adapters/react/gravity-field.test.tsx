import { Component, createRef, StrictMode } from "react";
import { findGravity, listGravityFields } from "surefoot";
import { Character, Controls, GravityField, Shape, World } from "surefoot/react";
import { createMannequin } from "surefoot/three";
import { Vector3 } from "three";
import { expect, onTestFinished, test, vi } from "vitest";
import { mountTree } from "../../../testing/react.ts";

const near = (x, y, z) => ({ x: expect.closeTo(x, 1), y: expect.closeTo(y, 1), z: expect.closeTo(z, 1) });

async function mount(children, props = {}) {
  const world = createRef();
  const wrap = (inner) => (
    <StrictMode>
      <World ref={world} {...props}>
        {inner}
      </World>
    </StrictMode>
  );
  const mounted = await mountTree(wrap(children));
  await mounted.run(3);
  const show = async (next) => [await mounted.render(wrap(next)), await mounted.run(1)];
  return { ...mounted, world: world.current, show };
}

test("a character under a planet is placed, drawn and watched upside down", async () => {
  const hero = createRef();
  const { scene, store, run } = await mount(
    <group position={[0, -20, 0]} scale={2}>
      <Shape shape={{ sphere: { radius: 4 } }} />
      <GravityField radius={10} />
      <Character ref={hero} model={createMannequin()} position={[0, -28.5, 0]}>
        <Controls devices={[]} pitch={0} />
      </Character>
    </group>,
  );
  await run(60);

  expect(hero.current.state).toMatchObject({ support: "ground", up: near(0, -1, 0) });
  expect(scene.getObjectByName("head").getWorldPosition(new Vector3()).y).toBeLessThan(-29.3);
  expect({ ...new Vector3(0, 1, 0).applyQuaternion(store.getState().camera.quaternion) }).toEqual(near(0, -1, 0));
});

test("a field follows its props and its groups, is kept by a render that changes nothing, and goes with its component", async () => {
  const onReady = vi.fn();
  const wall = (strength) => (
    <group rotation={[0, 0, Math.PI / 2]}>
      <GravityField size={[2, 8, 2]} position={[5, 0, 0]} strength={strength} onReady={onReady} />
    </group>
  );
  const { world, show } = await mount(wall(3));
  await show(wall(3));
  expect([findGravity(world, { x: 3, y: 5, z: 0 }), onReady.mock.calls.length]).toEqual([near(3, 0, 0), 1]);
  await show(wall(7));
  expect(findGravity(world, { x: 3, y: 5, z: 0 })).toEqual(near(7, 0, 0));
  await show(null);
  expect(listGravityFields(world)).toEqual([]);
});

test("a character starts with the world's up, and turns to its own prop's and back", async () => {
  const hero = createRef();
  const game = (up) => (
    <>
      <Shape shape={{ box: { x: 9, y: 9, z: 1 } }} />
      <Character ref={hero} position={[0, 0, 2]} up={up} />
    </>
  );
  const { show, run } = await mount(game(), { up: [0, 0, 1] });
  await run(40);
  expect(hero.current.state).toMatchObject({ support: "ground", position: near(0, 0, 0.5) });
  for (const up of [[1, 0, 0], undefined]) {
    await show(game(up));
    await run(30);
    expect(hero.current.state.up).toEqual(near(...(up ?? [0, 0, 1])));
  }
});

class Boundary extends Component {
  state = { hasFailed: false };
  static getDerivedStateFromError = () => ({ hasFailed: true });
  componentDidCatch = (error) => this.props.onError(error.message);
  render = () => (this.state.hasFailed ? null : this.props.children);
}

test.each([
  [<GravityField key={0} />, /either a radius.*or a size/],
  [<GravityField key={0} radius={3} direction={[0, 1, 0]} />, /Did you mean down/],
  [<GravityField key={0} radius={3} axis={[0, 0, 0]} />, /<GravityField>: axis must not be zero/],
  [<Character key={0} up={[0, 0, 0]} />, /<Character>: up must not be zero/],
])("mistake %# is named", async (element, message) => {
  vi.spyOn(console, "error").mockImplementation(() => {});
  vi.stubGlobal("reportError", () => {});
  onTestFinished(() => [vi.restoreAllMocks(), vi.unstubAllGlobals()]);
  const onError = vi.fn();
  await mount(<Boundary onError={onError}>{element}</Boundary>);
  expect(onError).toHaveBeenCalledWith(expect.stringMatching(message));
});
