export { climb } from "./climb.ts";
export { crouch } from "./crouch.ts";
export { doubleJump } from "./double-jump.ts";
export { fly } from "./fly.ts";
export type { Haul } from "./haul.ts";
export { mantle } from "./mantle.ts";
export * from "./motion/index.ts";
export { sprint } from "./sprint.ts";
export { swim } from "./swim.ts";
