import { fileURLToPath } from "node:url";
import { defaultClientConditions, defineConfig } from "vite";

export default defineConfig({
  base: "./",
  resolve: { conditions: ["surefoot-source", ...defaultClientConditions] },
  build: {
    license: { fileName: "licenses.md" },
    outDir: "../dist/playground",
    emptyOutDir: true,
    chunkSizeWarningLimit: 1000,
    rolldownOptions: {
      input: ["index.html", "tiles/index.html"].map((page) => fileURLToPath(new URL(page, import.meta.url))),
      // Draco's decoder asks for this only when it runs in Node.
      external: ["node:fs"],
    },
  },
});
