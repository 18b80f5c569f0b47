import type { PerspectiveCamera } from "three";
import type { Controls as AnyControls } from "../../controls/index.ts";

/** A player's hold on a character and a three.js camera. */
export type Controls = AnyControls<PerspectiveCamera>;
