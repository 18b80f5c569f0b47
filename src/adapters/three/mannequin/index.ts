export { mannequinMotion } from "./motion.ts";
