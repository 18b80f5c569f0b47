// The GLSL that poses an instance. An adapter puts it in its renderer's vertex shader, and binds the three tables.

import { FADE_FRAMES, FRAMES, INSTANCE_TEXELS, POSITION, QUATERNION, TABLE_WIDTH, TINT } from "./table.ts";

/** `crowdSkin` takes a vertex from its palette's space to the crowd's, and `crowdTint` is its character's colour. */
export function writeCrowdShader(isMirrored = false): string {
  return /* glsl */ `
uniform highp sampler2D crowdBones;
uniform highp sampler2D crowdInstances;
uniform highp sampler2D crowdOrder;
uniform int crowdBoneCount;

ivec2 crowdPlace(int texel) {
  return ivec2(texel % ${TABLE_WIDTH}, texel / ${TABLE_WIDTH});
}

vec4 crowdField(int offset) {
  int slot = int(texelFetch(crowdOrder, crowdPlace(gl_InstanceID), 0).r);
  return texelFetch(crowdInstances, crowdPlace(slot * ${INSTANCE_TEXELS} + offset / 4), 0);
}

vec4 crowdRow(int bone, float frame, int row) {
  int texel = (int(frame) * crowdBoneCount + bone) * 3 + row;
  vec4 before = texelFetch(crowdBones, crowdPlace(texel), 0);
  vec4 after = texelFetch(crowdBones, crowdPlace(texel + crowdBoneCount * 3), 0);
  return mix(before, after, fract(frame));
}

mat4 crowdFrame(int bone, float frame) {
  return transpose(mat4(crowdRow(bone, frame, 0), crowdRow(bone, frame, 1), crowdRow(bone, frame, 2), vec4(0, 0, 0, 1)));
}

mat4 crowdPose(int bone, int anchor, vec2 frames) {
  bool isUpper = anchor >= 0 && frames.y > 0.0;
  mat4 whole = crowdFrame(isUpper ? anchor : bone, frames.x);
  if (!isUpper) return whole;
  return whole * crowdFrame(bone, frames.y);
}

mat4 crowdBone(int bone, vec4 playing, float twist) {
  vec2 about = texelFetch(crowdBones, crowdPlace(bone * 3), 0).xy;
  int anchor = int(about.x);
  mat4 pose = crowdPose(bone, anchor, playing.xy);
  for (int fade = 0; fade < 2; fade++) {
    float weight = playing[2 + fade];
    if (weight == 0.0) continue;
    vec4 frames = crowdField(${FADE_FRAMES} + 4 * fade);
    pose += weight * (crowdPose(bone, anchor, frames.xy) - crowdPose(bone, anchor, frames.zw));
  }
  float c = cos(twist * about.y);
  float s = sin(twist * about.y);
  return mat4(c, 0, -s, 0, 0, 1, 0, 0, s, 0, c, 0, 0, 0, 0, 1) * pose;
}

vec3 crowdTurn(vec4 q, vec3 v) {
  return v + 2.0 * cross(q.xyz, cross(q.xyz, v) + q.w * v);
}

mat4 crowdSkin(vec4 bones, vec4 weights) {
  vec4 playing = crowdField(${FRAMES});
  float twist = crowdField(${TINT}).w;
  mat4 skin = mat4(0.0);
  for (int i = 0; i < 4; i++) {
    if (weights[i] != 0.0) skin += weights[i] * crowdBone(int(bones[i]), playing, twist);
  }
  ${isMirrored ? "for (int i = 0; i < 4; i++) skin[i].x = -skin[i].x;" : ""}
  vec4 q = crowdField(${QUATERNION});
  return mat4(
    vec4(crowdTurn(q, skin[0].xyz), 0),
    vec4(crowdTurn(q, skin[1].xyz), 0),
    vec4(crowdTurn(q, skin[2].xyz), 0),
    vec4(crowdTurn(q, skin[3].xyz) + crowdField(${POSITION}).xyz, 1)
  );
}

vec3 crowdTint() {
  return crowdField(${TINT}).rgb;
}
`;
}
