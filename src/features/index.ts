export * from "../motion/index.ts";
export { climb } from "./climb.ts";
export { crouch } from "./crouch.ts";
export { doubleJump } from "./double-jump.ts";
export { dropThrough } from "./drop-through.ts";
export { fly } from "./fly.ts";
export { mantle } from "./mantle.ts";
export { dash } from "./parkour/dash.ts";
export { glide } from "./parkour/glide.ts";
export { grapple } from "./parkour/grapple.ts";
export { ledgeHang } from "./parkour/hang/ledge-hang.ts";
export { slide } from "./parkour/slide.ts";
export { vault } from "./parkour/vault/vault.ts";
// For its declaration of the `jumpOffWall` event.
export type {} from "./parkour/walls/kick.ts";
export { wallJump } from "./parkour/walls/wall-jump.ts";
export { wallRun } from "./parkour/walls/wall-run.ts";
export { zipLine } from "./parkour/zip-line.ts";
export { pull } from "./pull.ts";
// For its declaration of the `mantle` event.
export type {} from "./pull-up.ts";
export { getSeat, getSitter, sit } from "./sit.ts";
export { sprint } from "./sprint.ts";
export { swim } from "./swim.ts";
export { wallWalk } from "./wall-walk.ts";
