import { createRef, StrictMode } from "react";
import { createWorld, spawnCharacter } from "surefoot";
import { Character, CharacterView, CharacterViews, World } from "surefoot/react";
import { createMannequin } from "surefoot/three";
import { Vector3 } from "three";
import { expect, test } from "vitest";
import { mountTree } from "../../../testing/react.ts";

const [plain, blue] = [createMannequin(), createMannequin({ color: "blue" })];

/** A row of characters that runs away from the canvas's camera. */
async function mountCrowd(count, props = {}, others = undefined) {
  const world = createWorld({ gravity: 0 });
  const row = Array.from({ length: count }, (_, i) =>
    spawnCharacter(world, { position: { x: 0, y: 0, z: -2 * i }, features: [plain.motion] }),
  );
  const ref = createRef();
  const wrap = (props, others) => (
    <StrictMode>
      <World world={world}>
        <group position={[50, 0, 0]}>{props && <CharacterViews ref={ref} model={() => plain} {...props} />}</group>
        {others}
      </World>
    </StrictMode>
  );
  const { scene, run, render } = await mountTree(wrap(props, others));
  await run(3);
  const update = (props, others) => render(wrap(props, others)).then(() => run(3));
  return { row, ref, scene, update };
}

test("near characters get views in world space, far ones are instanced, and all go when it unmounts", async () => {
  const { row, ref, scene, update } = await mountCrowd(200, { maxViews: 5 });
  const { byCharacter, object } = ref.current;
  const [instanced] = object.children
    .flatMap((it) => it.getObjectsByProperty("isMesh", true))
    .filter((it) => it.geometry.instanceCount);
  expect([byCharacter.size, instanced.geometry.instanceCount]).toEqual([5, 195]);
  expect(byCharacter.get(row[1]).object.getWorldPosition(new Vector3()).toArray()).toEqual([0, 0, -2]);

  await update(null);
  expect(scene.getObjectsByProperty("isMesh", true)).toEqual([]);
});

test("it leaves out whoever has a component of its own, for as long as that lasts", async () => {
  const hero = <Character key="hero" position={[1, 0, 0]} />;
  const { row, ref, update } = await mountCrowd(2, {}, [hero]);
  const listDrawn = () => new Set(ref.current.byCharacter.keys());
  expect(listDrawn()).toEqual(new Set(row));
  await update({}, [hero, <CharacterView key="boss" character={row[0]} model={blue} />]);
  expect(listDrawn()).toEqual(new Set([row[1]]));
  await update({}, [hero]);
  expect(listDrawn()).toEqual(new Set(row));
});

test("a render keeps the views, and applies a new option or model", async () => {
  const { row, ref, update } = await mountCrowd(1);
  const view = ref.current.byCharacter.get(row[0]);
  await update({ feet: false });
  expect(ref.current.byCharacter.get(row[0])).toBe(view);
  expect(view.feet).toBe(false);
  await update({ feet: false, model: blue });
  expect(ref.current.byCharacter.get(row[0])).toMatchObject({ feet: false, model: blue });
});
