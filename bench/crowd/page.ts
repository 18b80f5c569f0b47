// The page's side of the crowd benchmark. The suite calls each phase of a frame apart, and times it from outside.
import { WebGLRenderer } from "three";
import { DRAWERS } from "./drawers.ts";
import { countInView, createCrowdScene, stepCrowdScene } from "./scene.ts";

export type DrawerName = keyof typeof DRAWERS;

export interface CrowdPage {
  /** Adds what draws the crowd. */
  dress(drawer: DrawerName): void;
  tick(): void;
  /** Poses, updates and renders. */
  draw(): void;
  /** Waits until WebGL has caught up. */
  settle(): void;
  /** Does nothing, to time the asking. */
  idle(): void;
  count(): { inView: number; drawCalls: number };
}

const TRIANGLE = 3;

/**
 * With no GPU, a frame's millions of vertices would take seconds, so each draw call is cut to its first triangle.
 * The page still makes every call and every upload.
 */
function shortenDrawCalls(gl: WebGL2RenderingContext): void {
  const { drawElements, drawElementsInstanced } = gl;
  gl.drawElements = (mode, _, type, offset) => drawElements.call(gl, mode, TRIANGLE, type, offset);
  gl.drawElementsInstanced = (mode, _, type, offset) => drawElementsInstanced.call(gl, mode, TRIANGLE, type, offset, 1);
}

export function openCrowdPage(count: number): CrowdPage {
  const crowd = createCrowdScene(count);
  const renderer = new WebGLRenderer();
  const gl = renderer.getContext() as WebGL2RenderingContext;
  const pixel = new Uint8Array(4);
  let update = (): void => {};
  renderer.setSize(640, 360);
  document.body.append(renderer.domElement);
  shortenDrawCalls(gl);

  return {
    dress(drawer) {
      update = DRAWERS[drawer](crowd, renderer);
    },
    tick: () => stepCrowdScene(crowd),
    draw() {
      update();
      renderer.render(crowd.scene, crowd.camera);
    },
    settle: () => gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, pixel),
    idle() {},
    count: () => ({ inView: countInView(crowd), drawCalls: renderer.info.render.calls }),
  };
}
