// Lets the controls, which know no renderer, see through a Babylon.js camera and move it.
import type { ArcRotateCamera } from "@babylonjs/core/Cameras/arcRotateCamera.js";
import { Camera } from "@babylonjs/core/Cameras/camera.js";
import { TargetCamera } from "@babylonjs/core/Cameras/targetCamera.js";
import { Matrix, Quaternion, Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { show } from "../../base/check.ts";
import { clamp } from "../../base/vector.ts";
import {
  type Controls as AnyControls,
  type ControlledCamera,
  type ControlsOptions,
  createControls as createAnyControls,
  findTapRay as findAnyTapRay,
  type Tap,
  updateCamera as updateAnyCamera,
} from "../../controls/index.ts";
import type { Character, Vec3, World } from "../../index.ts";

/** A player's hold on a character and a Babylon.js camera. */
export interface Controls extends Omit<AnyControls, "camera"> {
  /** What `updateCamera` moves, in world space whatever its parents. It has no `quaternion`. */
  get camera(): TargetCamera & { readonly quaternion: never };
  /** Assign another at any time. */
  set camera(camera: TargetCamera);
}

/** Metres ahead of an orbiting camera that its target is put, at the least. */
const MIN_RADIUS = 1;
/** The cosine past which an orbiting camera looks too nearly along its up to tell its heading. */
const ALONG_UP = 0.9999;
/** Takes the depths from which a ray is found, -1 and 0.5, to those of a reversed depth buffer: 1 and 0.55. */
const REVERSE_DEPTH = /* @__PURE__ */ Matrix.FromArray([1, 0, 0, 0, 0, 1, 0, 0, 0, 0, -0.3, 0, 0, 0, 0.7, 1]);

const local = /* @__PURE__ */ new Matrix();
const toParent = /* @__PURE__ */ new Matrix();
const ONE = /* @__PURE__ */ Vector3.One();
const [right, up, depth] = [
  /* @__PURE__ */ new Vector3(),
  /* @__PURE__ */ new Vector3(),
  /* @__PURE__ */ new Vector3(),
];
const turn = /* @__PURE__ */ new Quaternion();

/** A camera as the controls read one, with a pose in world space for them to write. */
class Lens implements ControlledCamera {
  readonly position = new Vector3();
  readonly quaternion = new Quaternion();
  near = 0;
  holder: { readonly camera: Camera };

  constructor(camera: Camera) {
    this.holder = { camera };
  }

  get leftHanded(): boolean {
    return !this.holder.camera.getScene().useRightHandedSystem;
  }

  /** Undefined where there is no near plane to fit: with no perspective, or on a canvas with no size. */
  get aspect(): number | undefined {
    const { camera } = this.holder;
    const aspect = camera.getEngine().getAspectRatio(camera);
    return camera.mode === Camera.PERSPECTIVE_CAMERA && aspect > 0 && aspect < Infinity ? aspect : undefined;
  }

  get fov(): number {
    const { fov, fovMode } = this.holder.camera;
    const widening = fovMode === Camera.FOVMODE_HORIZONTAL_FIXED ? (this.aspect ?? 1) : 1;
    return (Math.atan(Math.tan(fov / 2) / widening) * 360) / Math.PI;
  }

  get matrixWorld(): { elements: ArrayLike<number> } {
    const { camera } = this.holder;
    camera.parent?.computeWorldMatrix(true);
    return { elements: Matrix.Invert(camera.getViewMatrix(true)).asArray() };
  }

  get projectionMatrixInverse(): { elements: ArrayLike<number> } {
    const { camera } = this.holder;
    const matrix = Matrix.Invert(camera.getProjectionMatrix());
    return { elements: (camera.getEngine().useReverseDepthBuffer ? REVERSE_DEPTH.multiply(matrix) : matrix).asArray() };
  }
}

/** Starts listening to the player. Each frame call `applyControls`, advance the world, then call `updateCamera`. */
export function createControls(
  world: World,
  character: Character,
  camera: TargetCamera,
  options: ControlsOptions = {},
): Controls {
  if (!(camera instanceof TargetCamera)) {
    throw new TypeError(`createControls: expected a Babylon.js camera, such as a FreeCamera, got ${show(camera)}.`);
  }
  const lens = new Lens(camera);
  const canvas = options.canvas ?? camera.getEngine().getInputElement() ?? undefined;
  const controls = createAnyControls<ControlledCamera>(world, character, lens, {
    ...options,
    ...(canvas && { canvas }),
  });
  lens.holder = Object.assign(controls, { lens, camera });
  return controls as Controls;
}

/** The ray from a camera, of any projection, through a tap. Its direction has length 1. */
export function findTapRay(camera: Camera, tap: Tap): [origin: Vec3, direction: Vec3] {
  return findAnyTapRay(new Lens(camera), tap);
}

/** Moves the camera of some controls, and sets its `minZ`. Call it after the world has advanced by `seconds`. */
export function updateCamera(controls: Controls, seconds: number): void {
  updateAnyCamera(controls, seconds);
  const { camera } = controls;
  const lens = controls.lens as Lens;
  Matrix.ComposeToRef(ONE, lens.quaternion, lens.position, local);
  (camera.parent?.computeWorldMatrix(true) ?? Matrix.IdentityReadOnly).invertToRef(toParent);
  local.multiplyToRef(toParent, local);
  Vector3.TransformNormalFromFloatsToRef(0, 1, 0, local, up).normalize();
  Vector3.TransformNormalFromFloatsToRef(0, 0, 1, local, depth);
  // A camera has no scale to undo its parent's with, so its depths are in the parent's units.
  if (lens.aspect !== undefined) camera.minZ = lens.near * depth.length();
  depth.normalize();
  // A matrix has single precision, which would shake a camera far from the origin.
  const position = camera.parent ? local.getTranslation() : lens.position;
  if ("rebuildAnglesAndRadius" in camera) orbit(controls, position);
  else point(camera, position);
}

function point(camera: TargetCamera, position: Vector3): void {
  camera.position.copyFrom(position);
  Quaternion.RotationQuaternionFromAxisToRef(Vector3.CrossToRef(up, depth, right), up, depth, turn);
  if (camera.rotationQuaternion) camera.rotationQuaternion.copyFrom(turn);
  else turn.toEulerAnglesToRef(camera.rotation);
  // Babylon turns this with the camera only when the roll changes.
  camera.upVector.copyFrom(up);
}

/** An `ArcRotateCamera` works its place out from its target. */
function orbit({ camera: given, character, reach, lens }: Controls, position: Vector3): void {
  const camera = given as TargetCamera as ArcRotateCamera;
  const { x, y, z } = character.state.up;
  const upright = Vector3.TransformNormalFromFloatsToRef(x, y, z, toParent, right).normalize();
  camera.upVector = Math.abs(upright.dot(depth)) > ALONG_UP ? up : upright;
  const radius = clamp(reach, camera.lowerRadiusLimit || MIN_RADIUS, camera.upperRadiusLimit ?? Infinity);
  camera.position.copyFrom(position);
  camera.setTarget(depth.scale(lens?.leftHanded ? radius : -radius).addInPlace(position), false, true);
}
