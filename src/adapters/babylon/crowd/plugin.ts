// Has a copy of a model's material pose and tint each instance of a batch.

import type { Effect } from "@babylonjs/core/Materials/effect.js";
import type { Material } from "@babylonjs/core/Materials/material.js";
import { MaterialPluginBase } from "@babylonjs/core/Materials/materialPluginBase.js";
import { ShadowDepthWrapper } from "@babylonjs/core/Materials/shadowDepthWrapper.js";
import type { SubMesh } from "@babylonjs/core/Meshes/subMesh.js";
import { writeCrowdShader } from "../../../pose/crowd/shader.ts";
import { deriveMaterial } from "./materials.ts";

const TINT = "varying vec3 vCrowdTint;";
const SKIN = "attribute vec4 matricesIndices;\nattribute vec4 matricesWeights;\nuniform int crowdCount;";
// These hide the thin instance's own matrix, which is zero so that a pass with another shader draws nothing.
const PLACE = `mat4 crowdMatrix = gl_InstanceID < crowdCount ? crowdSkin(matricesIndices, matricesWeights) : mat4(0.0);
${[0, 1, 2, 3].map((column) => `vec4 world${column} = crowdMatrix[${column}];`).join("\n")}
vCrowdTint = crowdTint();`;

class CrowdPlugin extends MaterialPluginBase {
  readonly #bind: (effect: Effect) => void;

  constructor(material: Material, isTinted: boolean, bind: (effect: Effect) => void) {
    super(material, "Crowd", 200, { CROWD_TINT: isTinted, CROWD_MIRRORED: !material.getScene().useRightHandedSystem });
    this.#bind = bind;
    this.doNotSerialize = this.registerForExtraEvents = true;
    this._enable(true);
  }

  override getClassName(): string {
    return "SurefootCrowdPlugin";
  }

  override getAttributes(attributes: string[]): void {
    attributes.push("matricesIndices", "matricesWeights");
  }

  override getSamplers(samplers: string[]): void {
    samplers.push("crowdBones", "crowdInstances", "crowdOrder");
  }

  override getUniforms(): { externalUniforms: string[] } {
    return { externalUniforms: ["crowdBoneCount", "crowdCount"] };
  }

  override hardBindForSubMesh(_buffer: unknown, _scene: unknown, _engine: unknown, { effect }: SubMesh): void {
    if (effect) this.#bind(effect);
  }

  override getCustomCode(stage: string): Record<string, string> {
    if (stage === "vertex") {
      const shader = writeCrowdShader(!this._material.getScene().useRightHandedSystem);
      return { CUSTOM_VERTEX_DEFINITIONS: `${TINT}\n${SKIN}${shader}`, CUSTOM_VERTEX_MAIN_BEGIN: PLACE };
    }
    return {
      CUSTOM_FRAGMENT_DEFINITIONS: TINT,
      CUSTOM_FRAGMENT_UPDATE_DIFFUSE: "#ifdef CROWD_TINT\nbaseColor.rgb *= toGammaSpace(vCrowdTint);\n#endif",
      CUSTOM_FRAGMENT_UPDATE_ALBEDO: "#ifdef CROWD_TINT\nsurfaceAlbedo *= vCrowdTint;\n#endif",
    };
  }
}

/** `base`, as instances draw it. `bind` is called before each draw, in the picture or in a shadow map. */
export function createCrowdMaterial(base: Material, isTinted: boolean, bind: (effect: Effect) => void): Material {
  const material = deriveMaterial(base);
  new CrowdPlugin(material, isTinted, bind);
  material.shadowDepthWrapper = new ShadowDepthWrapper(material, base.getScene());
  return material;
}
