export { mannequinMotion } from "../../../features/motion/mannequin.ts";
