// A slow reference for the crowd's shader, so that tests can find an instance's joints without drawing it.
import type { Character } from "surefoot";
import type { CharacterViews } from "surefoot/three";
import { Matrix4, Quaternion, Vector3 } from "three";
import * as layout from "../src/pose/crowd/table.ts";

function addScaled(sum: Matrix4, other: Matrix4, weight: number): Matrix4 {
  return sum.fromArray(sum.elements.map((value, i) => value + weight * other.elements[i]));
}

/** Takes a rotation a share of the way from none, as a view's inertia does. */
function scaleTurn({ x, y, z, w }: Quaternion, share: number): Quaternion {
  const gap = new Vector3(x, y, z).multiplyScalar(share / (w < 0 ? w - 1 : w + 1));
  const scale = 2 / (1 + gap.lengthSq());
  return new Quaternion(gap.x * scale, gap.y * scale, gap.z * scale, scale - 1);
}

const UP = new Vector3(0, 1, 0);

/** Where a joint is drawn, in the space of `views.object`, whether the character has a view or is instanced. */
export function locateDrawnJoint(views: CharacterViews, character: Character, joint: number): Vector3 {
  const view = views.byCharacter.get(character);
  if (view) return views.object.worldToLocal(view.nodes[joint].getWorldPosition(new Vector3()));
  const member = views.crowd?.drawn.members.get(character);
  if (!views.crowd || !member?.troop.baked) throw new Error(`Character ${character.id} is not drawn.`);
  const { bones, table } = member.troop.baked;
  const own = views.crowd.drawn.instances.data.subarray(member.slot * layout.INSTANCE);
  const readAbout = (bone: number): Float32Array => table.data.subarray(4 * layout.BONE_TEXELS * bone);
  const [anchor, twistShare] = readAbout(joint);
  const fades = Array.from({ length: own[layout.FADE_COUNT] }, (_, fade) => ({
    at: layout.FADE_FRAMES + 4 * fade,
    left: own[layout.FADE_WEIGHTS + fade],
  })).reverse();

  /** Three texels, as the first three columns. */
  function sample(bone: number, part: number, frame: number): Matrix4 {
    const whole = Math.round(frame / layout.FRAME_STEP);
    const share = frame - whole * layout.FRAME_STEP;
    const [before, after] = [0, 1].map((step) => {
      const at = 4 * (layout.BONE_TEXELS * ((whole + step) * bones.length + bone) + part);
      return new Matrix4().fromArray([...Array.from({ length: 12 }, (_, i) => table.data[at + i] ?? 0), 0, 0, 0, 1]);
    });
    return addScaled(before.multiplyScalar(1 - share), after, share);
  }
  function blend(read: (at: number) => Matrix4): Matrix4 {
    const gap = new Matrix4().multiplyScalar(0);
    for (const { at, left } of fades) addScaled(addScaled(gap, read(at), 1), read(at + 2), -1).multiplyScalar(left);
    return addScaled(gap, read(layout.FRAMES), 1);
  }
  function readPose(at: number): Matrix4 {
    if (anchor < 0 || own[at + 1] === 0) return sample(joint, 0, own[at]).transpose();
    return sample(joint, 0, own[at + 1])
      .multiply(sample(anchor, 0, own[at]))
      .transpose();
  }
  function readJointed(bone: number): Matrix4 {
    if (bone < 0) return new Matrix4();
    const [hungFrom, , parent] = readAbout(bone);
    const read = (at: number): Matrix4 => sample(bone, layout.LOCAL_TEXEL, (hungFrom >= 0 && own[at + 1]) || own[at]);
    const readTurn = (at: number): Quaternion => new Quaternion().fromArray(read(at).elements).normalize();
    let gap = new Quaternion();
    for (const { at, left } of fades)
      gap = scaleTurn(gap.multiply(readTurn(at)).multiply(readTurn(at + 2).invert()), left);
    const [place, scale] = [1, 2].map((column) => new Vector3().setFromMatrixColumn(blend(read), column));
    return readJointed(parent).multiply(new Matrix4().compose(place, gap.multiply(readTurn(layout.FRAMES)), scale));
  }

  const unbind = new Matrix4().fromArray(bones[joint].offset).invert();
  const pose = fades.length > 0 && own[layout.IS_JOINTED] ? readJointed(joint) : blend(readPose).multiply(unbind);
  const { elements } = blend((at) => sample(joint, layout.WAIST_TEXEL, own[at]));
  const waist = new Vector3().fromArray(elements);
  return new Vector3()
    .applyMatrix4(pose)
    .sub(waist)
    .applyAxisAngle(UP, own[layout.TWIST] * twistShare)
    .add(waist.applyAxisAngle(UP, own[layout.TWIST]))
    .applyQuaternion(new Quaternion().fromArray(own, layout.QUATERNION))
    .add(new Vector3().fromArray(own, layout.POSITION));
}
