import { defaultClientConditions, defineConfig } from "vite";

// The condition points "surefoot" at this repository's source. A game of your own needs no configuration.
export default defineConfig({ resolve: { conditions: ["surefoot-source", ...defaultClientConditions] } });
