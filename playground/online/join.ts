// The page as `surefoot serve` gives it: the session's world is a client's, and the hero is predicted.
import { Client } from "@colyseus/sdk";
import { addLevel, addMovingMesh, type Character, createWorld, type Mesh, type World } from "surefoot";
import { type Connection, joinRoom } from "surefoot/colyseus";
import { loadLevel } from "surefoot/level";
import { advanceClient } from "surefoot/net";
import { HERO_FEATURES } from "../hero.ts";
import { createDoor, DOOR_SHUT } from "../level/shed.ts";
import { fetchServedLevel } from "../level-files.ts";
import { controls } from "../plugins/controls.ts";
import { gravity } from "../plugins/gravity.ts";
import { levelView } from "../plugins/level-view.ts";
import { modes } from "../plugins/modes.ts";
import { overlay } from "../plugins/overlay.ts";
import { rooms } from "../plugins/rooms.ts";
import { createSession, type Hooks, type Plugin, type Session } from "../session.ts";
import { showNotice } from "../ui/notice.ts";
import { followMesh } from "../view/movers.ts";
import { createTriangleMesh } from "../view/triangles.ts";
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
  const world = createWorld({ features: HERO_FEATURES });
  const levelHandle = addLevel(world, level);
  const door = level === offline.island ? addDoor(world) : null;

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
  const doors = door ? [(it: Session) => drawDoor(it, door)] : [];
  return { session, plugins: [controls, modes, levelView, ...doors, ...online, overlay, rooms, gravity] };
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

function addDoor(world: World): Mesh {
  return addMovingMesh(world, { ...createDoor(), name: "door", position: DOOR_SHUT });
}

function drawDoor({ world, stage }: Session, door: Mesh): Hooks {
  const object = createTriangleMesh(createDoor());
  stage.scene.add(object);
  return { frame: () => followMesh(object, world, door) };
}

function advance(session: Session, { client }: Connection, seconds: number): void {
  advanceClient(client, seconds);
  session.hero = client.character ?? session.hero;
}
