import { defineConfig } from "vite";

// Builds the room that `surefoot serve` loads, and the hero for `surefoot replay`. They must share the library's
// modules with the command that loads them.
export default defineConfig({
  publicDir: false,
  build: {
    ssr: true,
    outDir: "../dist/playground/server",
    emptyOutDir: true,
    rolldownOptions: { input: ["online/room.ts", "hero.ts"], external: /^surefoot(\/|$)/ },
  },
});
