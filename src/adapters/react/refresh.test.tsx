import { act, createRef, StrictMode } from "react";
import { Character, Level, World } from "surefoot/react";
import { createMannequin } from "surefoot/three";
import { expect, test, vi } from "vitest";
import { mountTree } from "../../../testing/react.ts";

// The runtime that bundlers use for hot reload. It must be in place before the renderer loads.
const refresh = await vi.hoisted(async () => {
  const runtime = await import("react-refresh/runtime");
  runtime.injectIntoGlobalHook(globalThis);
  return runtime;
});

const world = createRef();

/** Does what running an edited module does: it makes a new component and a new model, and registers the component. */
function loadModule({ speed, floorY, hooks }) {
  const model = createMannequin();
  function Scene() {
    return (
      <>
        <Level>
          <mesh position={[0, floorY - 0.5, 0]}>
            <boxGeometry args={[40, 1, 40]} />
          </mesh>
        </Level>
        <Character model={model} position={[0, 0, 0]} speed={speed} />
      </>
    );
  }
  refresh.register(Scene, "Scene");
  refresh.setSignature(Scene, hooks);
  return Scene;
}

test("a hot reload keeps the character where it is, and one that remounts leaves nothing behind", async () => {
  const Scene = loadModule({ speed: 5, floorY: 0, hooks: "" });
  const { scene, run } = await mountTree(
    <StrictMode>
      <World ref={world}>
        <Scene />
      </World>
    </StrictMode>,
  );
  const { characters, meshes } = world.current;
  const [hero] = characters;
  hero.input.move.x = 1;
  await run(60);

  loadModule({ speed: 2, floorY: -0.2, hooks: "" });
  await act(async () => refresh.performReactRefresh());
  await run(30);

  expect(characters).toEqual([hero]);
  expect(hero.state).toMatchObject({ speed: expect.closeTo(2), position: { y: expect.closeTo(-0.2, 1) } });
  expect(hero.state.position.x).toBeGreaterThan(5);

  loadModule({ speed: 2, floorY: 0, hooks: "useState" });
  await act(async () => refresh.performReactRefresh());
  await run(30);

  expect(characters).toMatchObject([{ id: 2, state: { support: "ground" } }]);
  expect([meshes.size, scene.getObjectsByProperty("name", "hips").length]).toEqual([1, 1]);
});
