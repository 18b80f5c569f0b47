import { whole } from "../../base/kinds.ts";
import type { OptionTable } from "../../base/options.ts";

/** How a crowd shares out its detail. Distances are for a person, through a 60° lens. */
export interface CrowdSettings {
  /** Metres within which a character is posed in every frame. Default 20. */
  nearDistance: number;
  /** Metres beyond which it is instanced. Default 40. */
  farDistance: number;
  /** The most characters that are posed in every frame. Default 20. */
  maxNear: number;
  /** The most that have bones of their own, counting those. Default 40. */
  maxViews: number;
}

const MAX_COUNT = 1_000_000;

export const CROWD_OPTIONS = {
  nearDistance: { default: 20, range: [0, Infinity], aka: "near|(full|detail)Distance", hint: "It is in metres." },
  farDistance: { default: 40, range: [0, Infinity], aka: "far|(lod|instance)Distance", hint: "It is in metres." },
  maxNear: { default: 20, check: /* @__PURE__ */ whole(0, MAX_COUNT), aka: "near(Count|Limit)|maxFull" },
  maxViews: { default: 40, check: /* @__PURE__ */ whole(0, MAX_COUNT), aka: "max(Skinned|Skeletons?)" },
} satisfies OptionTable<CrowdSettings>;
