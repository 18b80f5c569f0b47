import { defaultClientConditions, defineConfig } from "vite";

export default defineConfig({
  base: "./",
  resolve: { conditions: ["surefoot-source", ...defaultClientConditions] },
  build: { outDir: "../dist/playground", emptyOutDir: true, chunkSizeWarningLimit: 1000 },
});
