// Renders React Three Fiber trees in Node, with no canvas, and runs their frames by hand.
import { createRoot, extend, type RootStore } from "@react-three/fiber";
import { act, type ReactNode } from "react";
import {
  BoxGeometry,
  BufferAttribute,
  BufferGeometry,
  Group,
  InstancedMesh,
  Mesh,
  PointLight,
  type Scene,
} from "three";
import { onTestFinished } from "vitest";

export interface Mounted {
  scene: Scene;
  store: RootStore;
  render(tree: ReactNode): Promise<unknown>;
  /** Runs frames of 1/60 s. */
  run(frames: number): Promise<void>;
}

Object.assign(globalThis, { IS_REACT_ACT_ENVIRONMENT: true });
extend({ BoxGeometry, BufferAttribute, BufferGeometry, Group, InstancedMesh, Mesh, PointLight });

/** It is unmounted when the test ends. */
export async function mountTree(tree: ReactNode): Promise<Mounted> {
  const gl = { render(): void {}, setSize(): void {}, setPixelRatio(): void {} };
  const size = { width: 4, height: 3, top: 0, left: 0 };
  const root = await createRoot({} as HTMLCanvasElement).configure({ gl, size, frameloop: "never", dpr: 1 });
  const store = await act(async () => root.render(tree));
  onTestFinished(() => act(async () => root.unmount()));
  let frame = 0;
  return {
    scene: store.getState().scene,
    store,
    render: async (next) => act(async () => root.render(next)),
    run: async (frames) =>
      act(async () => {
        for (let i = 0; i < frames; i++) store.getState().advance(++frame / 60);
      }),
  };
}
