// The GLSL that poses an instance. An adapter puts it in its renderer's vertex shader, and binds the three tables.

import { FADE_FRAMES, FRAMES, INSTANCE_TEXELS, POSITION, QUATERNION, TABLE_WIDTH, TINT } from "./table.ts";

/**
 * `crowdSkin` takes a vertex from its palette's space to the crowd's, and `crowdTint` is its character's colour.
 * What a vertex does not need is skipped by the length of a loop, since software WebGL runs both sides of a branch.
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

vec4 crowdRow(int texel, float frame) {
  return mix(crowdFetch(crowdBones, texel), crowdFetch(crowdBones, texel + crowdBoneCount * 3), fract(frame));
}

// A mat3x4 holds the three rows of a bone's matrix.
mat3x4 crowdPose(int bone, int anchor, vec2 frames) {
  mat3x4 pose = mat3x4(1.0);
  for (int links = anchor >= 0 && frames.y > 0.0 ? 2 : 1; links > 0; links--) {
    int texel = (int(frames.x) * crowdBoneCount + (links == 2 ? anchor : bone)) * 3;
    pose = mat4(crowdRow(texel, frames.x), crowdRow(texel + 1, frames.x), crowdRow(texel + 2, frames.x), vec4(0, 0, 0, 1)) * pose;
    frames.x = frames.y;
  }
  return pose;
}

vec3 crowdTurn(vec4 q, vec3 v) {
  return v + 2.0 * cross(q.xyz, cross(q.xyz, v) + q.w * v);
}

mat4 crowdSkin(vec4 bones, vec4 weights) {
  int instance = crowdInstance();
  vec4 playing = crowdFetch(crowdInstances, instance + ${FRAMES / 4});
  vec4 first = crowdFetch(crowdInstances, instance + ${FADE_FRAMES / 4});
  vec4 second = crowdFetch(crowdInstances, instance + ${FADE_FRAMES / 4 + 1});
  float twist = crowdFetch(crowdInstances, instance + ${TINT / 4}).w;
  int layers = playing.w != 0.0 ? 5 : playing.z != 0.0 ? 3 : 1;
  int influences = weights.w != 0.0 ? 4 : weights.z != 0.0 ? 3 : weights.y != 0.0 ? 2 : 1;
  mat3x4 rows = mat3x4(0.0);
  for (int i = 0; i < influences; i++) {
    int bone = int(bones.x);
    vec2 about = crowdFetch(crowdBones, bone * 3).xy;
    mat3x4 pose = mat3x4(0.0);
    // The clips that play, and then for each fade the gap from those that it went to, to those that it left.
    for (int layer = 0; layer < layers; layer++) {
      vec4 fade = layer < 3 ? first : second;
      float weight = layer < 3 ? playing.z : playing.w;
      vec3 sampled = layer == 0 ? vec3(playing.xy, 1) : (layer & 1) == 1 ? vec3(fade.xy, weight) : vec3(fade.zw, -weight);
      if (sampled.z != 0.0) pose += sampled.z * crowdPose(bone, int(about.x), sampled.xy);
    }
    float c = cos(twist * about.y);
    float s = sin(twist * about.y);
    rows += weights.x * mat3x4(c * pose[0] + s * pose[2], pose[1], c * pose[2] - s * pose[0]);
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
