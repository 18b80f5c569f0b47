// A slow reference for the crowd's shader, so that tests can find an instance's joints without drawing it.
import type { Character } from "surefoot";
import type { CharacterViews } from "surefoot/three";
import { Matrix4, Quaternion, Vector3 } from "three";
import * as layout from "../src/pose/crowd/table.ts";

function addScaled(sum: Matrix4, other: Matrix4, weight: number): Matrix4 {
  return sum.fromArray(sum.elements.map((value, i) => value + weight * other.elements[i]));
}

/** Where a joint is drawn, in the space of `views.object`, whether the character has a view or is instanced. */
export function locateDrawnJoint(views: CharacterViews, character: Character, joint: number): Vector3 {
  const view = views.byCharacter.get(character);
  if (view) return views.object.worldToLocal(view.nodes[joint].getWorldPosition(new Vector3()));
  const member = views.crowd?.drawn.members.get(character);
  if (!views.crowd || !member?.troop.baked) throw new Error(`Character ${character.id} is not drawn.`);
  const { bones, table } = member.troop.baked;
  const own = views.crowd.drawn.instances.data.subarray(member.slot * layout.INSTANCE);
  const [anchor, twistShare] = table.data.subarray(12 * joint);

  function readFrame(bone: number, frame: number): Matrix4 {
    const [before, after] = [0, 1].map((step) => {
      const at = 12 * ((Math.floor(frame) + step) * bones.length + bone);
      return new Matrix4().fromArray([...Array.from({ length: 12 }, (_, i) => table.data[at + i] ?? 0), 0, 0, 0, 1]);
    });
    return addScaled(before.multiplyScalar(1 - (frame % 1)), after, frame % 1).transpose();
  }
  function readPose(at: number): Matrix4 {
    if (anchor < 0 || own[at + 1] === 0) return readFrame(joint, own[at]);
    return readFrame(anchor, own[at]).multiply(readFrame(joint, own[at + 1]));
  }

  const pose = readPose(layout.FRAMES);
  for (const fade of [0, 1]) {
    const [weight, at] = [own[layout.FADE_WEIGHTS + fade], layout.FADE_FRAMES + 4 * fade];
    if (weight > 0) addScaled(addScaled(pose, readPose(at), weight), readPose(at + 2), -weight);
  }
  return new Vector3()
    .applyMatrix4(pose.multiply(new Matrix4().fromArray(bones[joint].offset).invert()))
    .applyAxisAngle(new Vector3(0, 1, 0), own[layout.TWIST] * twistShare)
    .applyQuaternion(new Quaternion().fromArray(own, layout.QUATERNION))
    .add(new Vector3().fromArray(own, layout.POSITION));
}
