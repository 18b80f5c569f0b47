// The page as `surefoot serve` gives it: the session's world is a client's, and the hero is predicted.
import { Client } from "@colyseus/sdk";
import { addLevel, type Character, createWorld } from "surefoot";
import { type Connection, joinRoom } from "surefoot/colyseus";
import { loadLevel } from "surefoot/level";
import { advanceClient } from "surefoot/net";
import { FEATURES } from "../hero.ts";
import { addMovers } from "../level/life.ts";
import { fetchServedLevel } from "../level-files.ts";
import { controls } from "../plugins/controls.ts";
import { gravity } from "../plugins/gravity.ts";
import { levelView } from "../plugins/level-view.ts";
import { modes } from "../plugins/modes.ts";
import { overlay } from "../plugins/overlay.ts";
import { props } from "../plugins/props.ts";
import { rooms } from "../plugins/rooms.ts";
import { createSession, type Plugin, type Session } from "../session.ts";
import { showNotice } from "../ui/notice.ts";
import { build } from "./build.ts";
import { ROOM_NAME } from "./messages.ts";
import { network } from "./network.ts";
import { npcs } from "./npcs.ts";
import { players } from "./players.ts";
import { requests } from "./requests.ts";

/** What `surefoot serve` says of itself. */
interface ServerManifest {
  /** Of every process in its cluster. */
  addresses: string[];
}

const PASS_KEY = "surefoot:pass";

export async function joinServer({ addresses }: ServerManifest): Promise<{ session: Session; plugins: Plugin[] }> {
  showNotice("Joining…", { stay: true });
  const offline = createSession();
  const { level, model } = (await readServedLevel()) ?? offline;
  // A client's world must hold no characters, and the offline one has the hero.
  const world = createWorld({ features: FEATURES });
  const levelHandle = addLevel(world, level);
  if (level === offline.island) addMovers(world);

  const simulate = { latency: 0, jitter: 0, loss: 0 };
  const hosts = new Set([location.host, ...addresses]);
  const servers = [...hosts].map((host) => new Client(`${location.protocol}//${host}`));
  const connection = await joinRoom(servers, ROOM_NAME, { world, simulate, pass: sessionStorage.getItem(PASS_KEY) });
  // It is stored only between pages, as a duplicated tab gets a copy of the storage and would take this player over.
  sessionStorage.removeItem(PASS_KEY);
  window.addEventListener("pagehide", () => sessionStorage.setItem(PASS_KEY, connection.pass ?? ""));
  Object.assign(window, { connection });
  showNotice("You are online. Open this page in another window to meet yourself.");

  const hero = connection.client.character as Character;
  const session: Session = { ...offline, world, hero, level, levelHandle, model, isOnline: true };
  session.advance = (seconds) => advance(session, connection, seconds);
  session.controls.yaw = hero.state.yaw;
  const online: Plugin[] = [
    (it) => network(it, connection, simulate),
    (it) => requests(it, connection),
    (it) => npcs(it, connection),
    (it) => build(it, connection),
    players,
  ];
  return { session, plugins: [controls, modes, levelView, props, ...online, overlay, rooms, gravity] };
}

async function readServedLevel(): Promise<Pick<Session, "level" | "model"> | null> {
  const served = await fetchServedLevel();
  if (!served) return null;
  const level = await loadLevel(served.main, served);
  const { loadModel } = await import("../view/model.ts");
  // Without its materials, the collision triangles are drawn.
  const model = await loadModel(served, level).catch(() => null);
  return { level: { ...level, name: served.main.name }, model };
}

function advance(session: Session, { client }: Connection, seconds: number): void {
  advanceClient(client, seconds);
  session.hero = client.character ?? session.hero;
}
