import type { Light } from "three";
import { checkRange } from "../../../base/check.ts";
import { checkList } from "../../../base/kinds.ts";
import { type OptionTable, readOptions } from "../../../base/options.ts";
import { clamp } from "../../../base/vector.ts";
import type { Character } from "../../../character/character.ts";
import { checkIsCharacter } from "../../../character/check-character.ts";
import { getCells } from "../../../world/rooms/cells.ts";
import type { World } from "../../../world/world.ts";

/** For `createRoomLighting`. */
export interface RoomLightingOptions {
  /** Lights that shine while the character is in an indoor cell, at the intensity that they have now. Default: none. */
  indoor?: readonly Light[];
  /** Those that shine otherwise. Default: none. */
  outdoor?: readonly Light[];
  /** Seconds to change over. Default 0.3. */
  fadeTime?: number;
}

/** Fades between indoor and outdoor lights. It owns their `intensity`. */
export interface RoomLighting {
  /** The world whose cells it uses. */
  readonly world: World;
  /** From 0 outdoors to 1 indoors, for blending fog or sound in step with the lights. */
  indoorShare: number;
  /** @internal */
  readonly lights: readonly { light: Light; intensity: number; isIndoor: boolean }[];
  /** @internal */
  readonly fadeTime: number;
  /** @internal The character's count of teleports at the last update. */
  teleports: number;
}

const LIGHTING_OPTIONS = {
  indoor: { default: [], check: checkList, aka: "interior|inside|indoorLights" },
  outdoor: { default: [], check: checkList, aka: "exterior|outside|outdoorLights" },
  fadeTime: {
    default: 0.3,
    range: [0, Infinity],
    aka: "fade|(fade|transition|blend)?Duration|(transition|blend)Time",
    hint: "It is in seconds.",
  },
} satisfies OptionTable<RoomLightingOptions>;

/** Switches lights by their intensity, since hiding one makes three.js compile its shaders again. */
export function createRoomLighting(world: World, options: RoomLightingOptions = {}): RoomLighting {
  const { indoor, outdoor, fadeTime } = readOptions("createRoomLighting", options, LIGHTING_OPTIONS);
  const lights = [...indoor, ...outdoor].map((light, i) => ({
    light,
    intensity: light.intensity,
    isIndoor: i < indoor.length,
  }));
  return { world, indoorShare: 0, lights, fadeTime, teleports: -1 };
}

/** Lights the scene for a character's committed cell. Call it once a frame. After a teleport there is no fade. */
export function updateRoomLighting(lighting: RoomLighting, character: Character, seconds: number): void {
  checkIsCharacter("updateRoomLighting", character);
  const { state } = character;
  checkRange("updateRoomLighting: seconds", seconds, 0, Infinity);
  const isIndoors = state.cell !== null && getCells(lighting.world).get(state.cell)?.indoor === true;
  const change = lighting.teleports !== state.teleports || lighting.fadeTime === 0 ? 1 : seconds / lighting.fadeTime;
  const share = clamp(lighting.indoorShare + (isIndoors ? change : -change), 0, 1);
  lighting.indoorShare = share;
  lighting.teleports = state.teleports;
  for (const { light, intensity, isIndoor } of lighting.lights) {
    light.intensity = intensity * (isIndoor ? share : 1 - share);
  }
}
