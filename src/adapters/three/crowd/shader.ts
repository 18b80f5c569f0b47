// Puts the crowd's skinning in place of three.js's own, in its built-in materials.

import type { IUniform, Material, WebGLProgramParametersWithUniforms, WebGLRenderer } from "three";
import { writeCrowdShader } from "../../../pose/crowd/shader.ts";
import { deriveMaterial } from "./materials.ts";

type Shader = WebGLProgramParametersWithUniforms;

const MAIN = /void\s+main\s*\(\s*\)\s*{/;
const TINT = "varying vec3 vCrowdTint;\n";
const ATTRIBUTES = "attribute vec4 skinIndex;\nattribute vec4 skinWeight;\n";
const SKIN_VERTEX = "transformed = (crowdMatrix * vec4(transformed, 1.0)).xyz;";
const SKIN_NORMAL = `objectNormal = mat3(crowdMatrix) * objectNormal;
#ifdef USE_TANGENT
  objectTangent = mat3(crowdMatrix) * objectTangent;
#endif`;

/** Whether it is made of the chunks that are replaced here. */
export function isBuiltIn(material: Material): boolean {
  return !("isShaderMaterial" in material || "isNodeMaterial" in material);
}

function addSkinning(shader: Shader): void {
  shader.vertexShader = shader.vertexShader
    .replace(MAIN, `${ATTRIBUTES}${writeCrowdShader()}$&\nmat4 crowdMatrix = crowdSkin(skinIndex, skinWeight);`)
    .replace("#include <skinnormal_vertex>", SKIN_NORMAL)
    .replace("#include <skinning_vertex>", SKIN_VERTEX);
}

function addTint(shader: Shader): void {
  shader.vertexShader = shader.vertexShader.replace(MAIN, `${TINT}$&\nvCrowdTint = crowdTint();`);
  shader.fragmentShader = shader.fragmentShader
    .replace(MAIN, `${TINT}$&`)
    .replace("#include <color_fragment>", "$&\ndiffuseColor.rgb *= vCrowdTint;");
}

/** `base`, as instances draw it. */
export function createCrowdMaterial(base: Material, uniforms: Record<string, IUniform>, isTinted: boolean): Material {
  function onBeforeCompile(shader: Shader, renderer: WebGLRenderer): void {
    base.onBeforeCompile(shader, renderer);
    Object.assign(shader.uniforms, uniforms);
    addSkinning(shader);
    if (isTinted) addTint(shader);
  }
  return deriveMaterial(base, {
    onBeforeCompile: { value: onBeforeCompile },
    customProgramCacheKey: { value: () => `crowd ${isTinted} ${base.customProgramCacheKey()}` },
  });
}
