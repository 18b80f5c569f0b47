export * from "../motion/index.ts";
export { climb } from "./climb.ts";
export { crouch } from "./crouch.ts";
export { doubleJump } from "./double-jump.ts";
export { dropThrough } from "./drop-through.ts";
export { fly } from "./fly.ts";
export { mantle } from "./mantle.ts";
export { glide } from "./parkour/glide.ts";
export { grapple } from "./parkour/grapple.ts";
export { ledgeHang } from "./parkour/hang/ledge-hang.ts";
export { vault } from "./parkour/vault/vault.ts";
export { zipLine } from "./parkour/zip-line.ts";
// For its declaration of the `mantle` event.
export type {} from "./pull-up.ts";
export { sprint } from "./sprint.ts";
export { swim } from "./swim.ts";
export { wallWalk } from "./wall-walk.ts";
