import { defaultClientConditions, defineConfig } from "vite";

export default defineConfig({
  base: "./",
  resolve: { conditions: ["surefoot-source", ...defaultClientConditions] },
  build: {
    outDir: "../dist/playground",
    emptyOutDir: true,
    chunkSizeWarningLimit: 1000,
    // Draco's decoder asks for this only when it runs in Node.
    rolldownOptions: { external: ["node:fs"] },
  },
});
