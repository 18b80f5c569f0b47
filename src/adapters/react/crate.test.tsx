import { createRef, StrictMode } from "react";
import { type Crate as Body, listCrates, removeCrate, type World as Simulation, spawnCrate, stepWorld } from "surefoot";
import { Crate, Shape, useCrates, World } from "surefoot/react";
import { createCrateViews, updateCrateViews } from "surefoot/three";
import { Box3, type Object3D, Vector3 } from "three";
import { expect, test } from "vitest";
import { at, createYard } from "../../../testing/crates.ts";
import { mountTree } from "../../../testing/react.ts";

test("a <Crate> falls, is drawn where it is, and goes with its component", async () => {
  const [world, crate] = [createRef<Simulation>(), createRef<Body>()];
  let listed: readonly Body[] = [];
  function List(): null {
    listed = useCrates();
    return null;
  }
  const tree = (hasCrate: boolean) => (
    <StrictMode>
      <World ref={world}>
        <Shape shape={{ box: at(9, 2, 9) }} position={[0, -1, 0]} />
        {hasCrate && (
          <Crate ref={crate} position={[1, 2, 0]} size={[1, 2, 1]}>
            <group name="drawn" />
          </Crate>
        )}
        <List />
      </World>
    </StrictMode>
  );
  const { scene, run, render } = await mountTree(tree(true));
  await run(60);
  expect(listed).toEqual([crate.current]);
  expect(scene.getObjectByName("drawn")?.getWorldPosition(new Vector3()).distanceTo(at(1))).toBeLessThan(0.01);
  await render(tree(false));
  await run(2);
  expect(listCrates(world.current as Simulation)).toEqual([]);
  expect(listed).toEqual([]);
});

test("three.js views fill each crate's box, and follow them as they come and go", () => {
  const world = createYard();
  const views = createCrateViews(world);
  const crate = spawnCrate(world, { position: at(2), size: at(1, 2, 3), yaw: Math.PI / 2 });
  stepWorld(world);
  updateCrateViews(views);
  const { min, max } = new Box3().setFromObject(views.byCrate.get(crate) as Object3D);
  expect(min.distanceTo(at(0.5, 0, -0.5)) + max.distanceTo(at(3.5, 2, 0.5))).toBeLessThan(1e-6);
  removeCrate(world, crate);
  updateCrateViews(views);
  expect(views.object.children).toEqual([]);
});
