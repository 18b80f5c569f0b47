// Run with `npx vite examples/react`.
import { StrictMode } from "react";
import { createRoot } from "react-dom/client";
import { Game } from "./game.tsx";

createRoot(document.getElementById("root") as HTMLElement).render(
  <StrictMode>
    <Game />
  </StrictMode>,
);
