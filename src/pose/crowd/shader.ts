// The GLSL that poses an instance. An adapter puts it in its renderer's vertex shader, and binds the three tables.

import {
  BONE_TEXELS,
  FADE_FRAMES,
  FADE_WEIGHTS,
  FRAME_STEP,
  FRAMES,
  INSTANCE_TEXELS,
  LOCAL_TEXEL,
  POSITION,
  QUATERNION,
  TABLE_WIDTH,
  TINT,
  WAIST_TEXEL,
} from "./table.ts";

/**
 * `crowdSkin` takes a vertex from its palette's space to the crowd's, and `crowdTint` is its character's colour.
 * Layers and links are loops round one lookup, since software WebGL pays even for code that a vertex skips.
 */
export function writeCrowdShader(isMirrored = false): string {
  return /* glsl */ `
uniform highp sampler2D crowdBones;
uniform highp sampler2D crowdInstances;
uniform highp sampler2D crowdOrder;
uniform int crowdBoneCount;

vec4 crowdFetch(highp sampler2D table, int texel) {
  return texelFetch(table, ivec2(texel & ${TABLE_WIDTH - 1}, texel >> ${Math.log2(TABLE_WIDTH)}), 0);
}

int crowdInstance() {
  return int(crowdFetch(crowdOrder, gl_InstanceID).r) * ${INSTANCE_TEXELS};
}

vec4 crowdMix(int bone, int part, float frame) {
  float whole = round(frame / ${FRAME_STEP}.0);
  int texel = (int(whole) * crowdBoneCount + bone) * ${BONE_TEXELS} + part;
  vec4 next = crowdFetch(crowdBones, texel + crowdBoneCount * ${BONE_TEXELS});
  return mix(crowdFetch(crowdBones, texel), next, frame - whole * ${FRAME_STEP}.0);
}

// The rows of a bone's matrix, or its joint's rotation, translation and scale.
mat3x4 crowdSample(int bone, int part, float frame) {
  return mat3x4(crowdMix(bone, part, frame), crowdMix(bone, part + 1, frame), crowdMix(bone, part + 2, frame));
}

// The bone that it hangs from in the upper body, its share of the twist, and its parent.
vec3 crowdAbout(int bone) {
  return crowdFetch(crowdBones, bone * ${BONE_TEXELS}).xyz;
}

// Layer 0 is the clips that play. Each fade has two more: those that it went to, and those that it left.
// Gives the frames of the whole body and the upper body, and how much is left of the fade.
vec3 crowdLayer(int instance, vec4 left, int layer) {
  vec4 frames = crowdFetch(crowdInstances, instance + (layer == 0 ? ${FRAMES / 4} : ${FADE_FRAMES / 4} + ((layer - 1) >> 1)));
  return vec3((layer & 1) == 0 ? frames.xy : frames.zw, layer < 3 ? left.x : layer < 5 ? left.y : left.z);
}

// Takes the layers from the last to the first. What is left of each fade is the gap from one of its layers to the other.
mat3x4 crowdAddLayer(mat3x4 sum, mat3x4 pose, int layer, float left) {
  return (layer & 1) == 0 ? sum + pose : (sum - pose) * left;
}

mat3x4 crowdPose(int bone, int anchor, vec2 frames) {
  mat3x4 pose = mat3x4(1.0);
  for (int links = anchor >= 0 && frames.y > 0.0 ? 2 : 1; links > 0; links--) {
    mat3x4 rows = crowdSample(links == 2 ? anchor : bone, 0, frames.x);
    pose = mat4(rows[0], rows[1], rows[2], vec4(0, 0, 0, 1)) * pose;
    frames.x = frames.y;
  }
  return pose;
}

vec3 crowdTurn(vec4 q, vec3 v) {
  return v + 2.0 * cross(q.xyz, cross(q.xyz, v) + q.w * v);
}

// The same for a rotation, with the sums of a view's inertia.
vec4 crowdAddTurn(vec4 sum, vec4 q, int layer, float left) {
  bool isTarget = (layer & 1) == 1;
  q = normalize(isTarget ? vec4(-q.xyz, q.w) : q);
  q = vec4(sum.w * q.xyz + q.w * sum.xyz + cross(sum.xyz, q.xyz), sum.w * q.w - dot(sum.xyz, q.xyz));
  vec3 gap = q.xyz * left / (q.w < 0.0 ? q.w - 1.0 : q.w + 1.0);
  float scale = 2.0 / (1.0 + dot(gap, gap));
  return isTarget ? vec4(gap * scale, scale - 1.0) : q;
}

// Fades each joint from a bone up to the root, so that limbs swing where blended matrices would cut the corner.
mat3x4 crowdJointedPose(int instance, vec4 left, int bone, int layers) {
  int offset = bone * ${BONE_TEXELS} + ${LOCAL_TEXEL};
  mat4x3 pose = transpose(mat3x4(crowdFetch(crowdBones, offset), crowdFetch(crowdBones, offset + 1), crowdFetch(crowdBones, offset + 2)));
  while (bone >= 0) {
    vec3 about = crowdAbout(bone);
    vec4 q = vec4(0, 0, 0, 1);
    mat3x4 joint = mat3x4(0.0);
    for (int layer = layers - 1; layer >= 0; layer--) {
      vec3 at = crowdLayer(instance, left, layer);
      mat3x4 own = crowdSample(bone, ${LOCAL_TEXEL}, about.x >= 0.0 && at.y > 0.0 ? at.y : at.x);
      q = crowdAddTurn(q, own[0], layer, at.z);
      joint = crowdAddLayer(joint, own, layer, at.z);
    }
    vec3 size = joint[2].xyz;
    pose = mat3(crowdTurn(q, vec3(size.x, 0, 0)), crowdTurn(q, vec3(0, size.y, 0)), crowdTurn(q, vec3(0, 0, size.z))) * pose;
    pose[3] += joint[1].xyz;
    bone = int(about.z);
  }
  return transpose(pose);
}

mat4 crowdSkin(vec4 bones, vec4 weights) {
  int instance = crowdInstance();
  vec4 playing = crowdFetch(crowdInstances, instance + ${FRAMES / 4});
  vec4 left = crowdFetch(crowdInstances, instance + ${FADE_WEIGHTS / 4});
  float twist = crowdFetch(crowdInstances, instance + ${TINT / 4}).w;
  int layers = 1 + 2 * int(playing.z);
  bool isJointed = layers > 1 && playing.w != 0.0;
  int influences = weights.w != 0.0 ? 4 : weights.z != 0.0 ? 3 : weights.y != 0.0 ? 2 : 1;
  vec2 legs = vec2(cos(twist), sin(twist));
  mat3x4 rows = mat3x4(0.0);
  for (int i = 0; i < influences; i++) {
    int bone = int(bones.x);
    vec3 about = crowdAbout(bone);
    mat3x4 pose = mat3x4(0.0);
    vec2 waist = vec2(0);
    for (int layer = layers - 1; layer >= 0; layer--) {
      vec3 at = crowdLayer(instance, left, layer);
      pose = crowdAddLayer(pose, crowdPose(bone, int(about.x), at.xy), layer, at.z);
      vec2 own = twist != 0.0 ? crowdMix(bone, ${WAIST_TEXEL}, at.x).xz : vec2(0);
      waist = (layer & 1) == 0 ? waist + own : (waist - own) * at.z;
    }
    if (isJointed) pose = crowdJointedPose(instance, left, bone, layers);
    // The waist turns with the legs, and the trunk turns about it by less.
    float c = cos(twist * about.y);
    float s = sin(twist * about.y);
    pose = mat3x4(c * pose[0] + s * pose[2], pose[1], c * pose[2] - s * pose[0]);
    pose[0].w += (legs.x - c) * waist.x + (legs.y - s) * waist.y;
    pose[2].w += (legs.x - c) * waist.y - (legs.y - s) * waist.x;
    rows += weights.x * pose;
    bones = bones.yzwx;
    weights = weights.yzwx;
  }
  ${isMirrored ? "rows[0] = -rows[0];" : ""}
  mat4x3 skin = transpose(rows);
  vec4 q = crowdFetch(crowdInstances, instance + ${QUATERNION / 4});
  return mat4(
    vec4(crowdTurn(q, skin[0]), 0),
    vec4(crowdTurn(q, skin[1]), 0),
    vec4(crowdTurn(q, skin[2]), 0),
    vec4(crowdTurn(q, skin[3]) + crowdFetch(crowdInstances, instance + ${POSITION / 4}).xyz, 1)
  );
}

vec3 crowdTint() {
  return crowdFetch(crowdInstances, crowdInstance() + ${TINT / 4}).rgb;
}
`;
}
