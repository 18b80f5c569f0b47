// Start server.ts, run `npx vite examples/multiplayer`, and open the page twice.
import { Client } from "@colyseus/sdk";
import { StrictMode } from "react";
import { createRoot } from "react-dom/client";
import { getMeshPose } from "surefoot";
import { joinRoom, leaveRoom } from "surefoot/colyseus";
import { Game } from "./game.tsx";
import { createLevel } from "./level.ts";

const root = createRoot(document.getElementById("root") as HTMLElement);
const query = new URLSearchParams(location.search);
const port = Number(query.get("port") ?? 2567);
/** Add `?lag=150` to the address for a round trip of that many milliseconds. */
const simulate = { latency: Number(query.get("lag")) / 2000 };
const { world, lift } = createLevel();

try {
  const connection = await joinRoom(new Client(`http://127.0.0.1:${port}`), "coins", { world, simulate });
  window.addEventListener("pagehide", () => leaveRoom(connection));
  // For the browser's console, and for tests.
  Object.assign(window, { connection, findLift: () => getMeshPose(world, lift).position });
  root.render(
    <StrictMode>
      <Game connection={connection} lift={lift} />
    </StrictMode>,
  );
} catch (error) {
  root.render(<p>Could not join: {(error as Error).message}. Is examples/multiplayer/server.ts running?</p>);
}
