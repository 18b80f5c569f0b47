// Hands a rig's result to the game's camera.
import { createPose, multiplyQuat, type Quat } from "../base/pose.ts";
import { copyVec3, type Vec3 } from "../base/vector.ts";

/**
 * What `updateCamera` moves: a three.js camera, or a plain record to copy to the camera of another renderer.
 * Unturned, it looks along -z, with y up.
 */
export interface ControlledCamera {
  /** Metres. */
  readonly position: Vec3;
  /** How it is turned. */
  readonly quaternion: Quat;
  /** Degrees from the bottom of the picture to its top. Only taps need it. Default 50. */
  readonly fov?: number;
}

/** Where a rig wants the camera, in world space. */
export interface Shot {
  readonly position: Vec3;
  /** From the frame in which y is the camera's up to the world's. */
  readonly frame: Quat;
  /** Radians in that frame, as in `Controls`. */
  yaw: number;
  pitch: number;
  /** Metres round the lens that are known to be free. */
  radius: number;
}

interface Matrix {
  copy(from: Matrix): Matrix;
  invert(): Matrix;
}

/** The members of a three.js camera that a shot changes besides its pose. */
interface SceneCamera extends ControlledCamera {
  readonly isCamera: true;
  readonly isPerspectiveCamera?: true;
  readonly rotation: { order: string };
  readonly scale: { setScalar(size: number): unknown };
  readonly matrixWorld: Matrix;
  readonly parent: Pick<SceneCamera, "matrixWorld" | "updateWorldMatrix"> | null;
  readonly aspect: number;
  near: number;
  applyMatrix4(matrix: Matrix): void;
  updateMatrix(): void;
  updateWorldMatrix(parents: boolean, children: boolean): void;
  getEffectiveFOV(): number;
  updateProjectionMatrix(): void;
}

const { rotation: aim } = /* @__PURE__ */ createPose();

export function applyShot(camera: ControlledCamera, shot: Shot): void {
  copyVec3(camera.position, shot.position);
  // In this order `rotation.z` is the roll, for a game that shakes or leans the view.
  if (isSceneCamera(camera)) camera.rotation.order = "YXZ";
  aimCamera(camera.quaternion, shot);
  if (!isSceneCamera(camera)) return;
  cancelParents(camera);
  if (camera.isPerspectiveCamera) fitNearPlane(camera, shot);
}

function isSceneCamera(camera: ControlledCamera): camera is SceneCamera {
  return "isCamera" in camera;
}

/** Pitches down about x, then turns about y: by half a turn more than `yaw`, whose 0 looks along +z. */
function aimCamera(out: Quat, { frame, yaw, pitch }: Shot): void {
  const turn = (yaw + Math.PI) / 2;
  const tilt = -pitch / 2;
  aim.x = Math.cos(turn) * Math.sin(tilt);
  aim.y = Math.sin(turn) * Math.cos(tilt);
  aim.z = -Math.sin(turn) * Math.sin(tilt);
  aim.w = Math.cos(turn) * Math.cos(tilt);
  // A game's kind of quaternion would slow the helper that the step shares.
  Object.assign(out, multiplyQuat(aim, frame, aim));
}

/** Turns the camera's pose from one in world space into the same one in its parent's frame. */
function cancelParents(camera: SceneCamera): void {
  const { parent, matrixWorld } = camera;
  camera.scale.setScalar(1);
  camera.updateMatrix();
  if (parent) {
    parent.updateWorldMatrix(true, false);
    // `matrixWorld` serves as scratch, since it is about to be worked out anew.
    camera.applyMatrix4(matrixWorld.copy(parent.matrixWorld).invert());
    camera.updateMatrix();
  }
  camera.updateWorldMatrix(false, false);
}

/** Keeps the corners of the near plane inside the free ball, however wide the window is. */
function fitNearPlane(camera: SceneCamera, { radius }: Shot): void {
  const halfHeight = Math.tan((camera.getEffectiveFOV() * Math.PI) / 360);
  const near = radius / Math.hypot(1, halfHeight, halfHeight * camera.aspect);
  if (near === camera.near) return;
  camera.near = near;
  camera.updateProjectionMatrix();
}
