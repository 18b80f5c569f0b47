import type { Vec3 } from "../base/vector.ts";
import type { Mesh } from "../collision/mesh.ts";
import type { Character } from "./character.ts";

/** The fields of each type of event. A feature adds its own by augmenting this interface. */
export interface EventTypes {
  /** It took off by its own input. */
  jump: { character: Character };
  /** `placement` marks an edge that a spawn or teleport caused. */
  leaveGround: { character: Character; placement: boolean };
  /** `velocity` is that of the impact. `fallHeight` is the metres fallen from the top of the flight. */
  land: { character: Character; placement: boolean; velocity: Vec3; fallHeight: number };
  /** It passed the world's `fallLimit` at `position`. */
  fellOut: { character: Character; position: Vec3; rescued: boolean };
  /** A moving mesh left it nowhere to go. Raised on every tick that this lasts. */
  crushed: { character: Character; mesh: Mesh };
  /** A surface with `bounce` threw it upward. */
  bounce: { character: Character };
  /** `state.mode` changed. */
  changeMode: { character: Character; from: string; to: string };
}

/** Something that happened. `tick` is the world's tick once the step that raised it is over. */
export type WorldEvent = {
  [Type in keyof EventTypes]: { type: Type; tick: number } & EventTypes[Type];
}[keyof EventTypes];
