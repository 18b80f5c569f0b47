import { defineConfig } from "vite";

// Builds the room that `surefoot serve` loads. It must share the library's modules with the command that loads it.
export default defineConfig({
  publicDir: false,
  build: {
    ssr: "online/room.ts",
    outDir: "../dist/playground/server",
    emptyOutDir: true,
    rolldownOptions: { external: /^surefoot(\/|$)/ },
  },
});
