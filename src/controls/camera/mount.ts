// Hands a rig's result to the game's camera. Only here does it matter whether the scene is left-handed.
import { createPose, multiplyQuat, type Quat } from "../../base/pose.ts";
import { copyVec3, type Vec3 } from "../../base/vector.ts";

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
  /** It is in a left-handed scene, as Babylon.js's are by default. Unturned, it then looks along +z. Default false. */
  readonly leftHanded?: boolean;
  /** The picture's width over its height. With this and `near`, a plain camera has its near plane fitted too. */
  readonly aspect?: number;
  /** Metres to the near plane. */
  near?: number;
}

/** The part of some controls that says which camera they move. */
interface Mounted {
  readonly camera: ControlledCamera;
  readonly lens?: ControlledCamera;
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

/** Degrees, for a plain camera that gives none. It is three.js's default. */
export const USUAL_FOV = 50;

const { rotation: aim } = /* @__PURE__ */ createPose();

export function getLens({ lens, camera }: Mounted): ControlledCamera {
  return lens ?? camera;
}

/** 1 if an unturned camera looks along +z, and -1 if along -z. Its right is +x either way. */
export function findDepthSign({ leftHanded }: ControlledCamera): 1 | -1 {
  return leftHanded ? 1 : -1;
}

/** 1 if a growing yaw turns the picture to the right, and -1 if to the left. At a yaw of 0, it is the x of its right. */
export function findRightSign(controls: Mounted): 1 | -1 {
  return findDepthSign(getLens(controls));
}

/** The direction of a yaw and a pitch, in their own frame. */
export function findSight(out: Vec3, yaw: number, pitch: number): Vec3 {
  out.x = Math.sin(yaw) * Math.cos(pitch);
  out.y = 0 - Math.sin(pitch);
  out.z = Math.cos(yaw) * Math.cos(pitch);
  return out;
}

export function applyShot(camera: ControlledCamera, shot: Shot): void {
  copyVec3(camera.position, shot.position);
  // In this order `rotation.z` is the roll, for a game that shakes or leans the view.
  if (isSceneCamera(camera)) camera.rotation.order = "YXZ";
  aimCamera(camera, shot);
  if (isSceneCamera(camera)) {
    cancelParents(camera);
    if (camera.isPerspectiveCamera && fitNearPlane(camera, camera.getEffectiveFOV(), shot))
      camera.updateProjectionMatrix();
  } else if (camera.near !== undefined) fitNearPlane(camera, camera.fov ?? USUAL_FOV, shot);
}

function isSceneCamera(camera: ControlledCamera): camera is SceneCamera {
  return "isCamera" in camera;
}

/** Pitches down about x, then turns about y. A `yaw` of 0 looks along +z, which is half a turn for a right-handed camera. */
function aimCamera(camera: ControlledCamera, { frame, yaw, pitch }: Shot): void {
  const turn = (camera.leftHanded ? yaw : yaw + Math.PI) / 2;
  const tilt = (findDepthSign(camera) * pitch) / 2;
  aim.x = Math.cos(turn) * Math.sin(tilt);
  aim.y = Math.sin(turn) * Math.cos(tilt);
  aim.z = -Math.sin(turn) * Math.sin(tilt);
  aim.w = Math.cos(turn) * Math.cos(tilt);
  // A game's kind of quaternion would slow the helper that the step shares.
  Object.assign(camera.quaternion, multiplyQuat(aim, frame, aim));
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

/** Keeps the corners of the near plane inside the free ball, however wide the window is. Returns whether it moved. */
function fitNearPlane(camera: ControlledCamera, fov: number, { radius }: Shot): boolean {
  const { aspect, near } = camera;
  if (aspect === undefined) return false;
  const halfHeight = Math.tan((fov * Math.PI) / 360);
  camera.near = radius / Math.hypot(1, halfHeight, halfHeight * aspect);
  return camera.near !== near;
}
