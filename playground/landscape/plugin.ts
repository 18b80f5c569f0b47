import { isWaiting } from "surefoot";
import { Group } from "three";
import { getLive, type Hooks, type Session } from "../session.ts";
import { showError } from "../ui/notice.ts";
import { addNote, addReadout, addSection } from "../ui/widgets.ts";
import { disposeObject } from "../view/dispose.ts";
import { setViewDistance } from "../view/stage.ts";
import type { Chunk } from "./chunk.ts";
import { createGroundMesh, createHorizon, createSeaBed } from "./ground-view.ts";
import { createPropDrawer } from "./prop-view.ts";
import { type Streamer, startStreamer } from "./streamer.ts";

/** Metres within which chunks are loaded, and the fineness of the ground beyond. */
const DETAIL = { high: { range: 450, cellsToAChunk: 4 }, low: { range: 120, cellsToAChunk: 2 } };
const VIEW = { distance: 6000, fog: { near: 60, far: 3600 } };

interface Running {
  readonly streamer: Streamer;
  readonly root: Group;
  stop(): void;
}

function start({ world, stage }: Session, drawProps: ReturnType<typeof createPropDrawer>): Running {
  const { range, cellsToAChunk } = DETAIL[stage.quality];
  const horizon = createHorizon(cellsToAChunk);
  const root = new Group().add(horizon.mesh, createSeaBed());
  const worker = new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });

  function show({ ground, props }: Chunk): () => void {
    const mesh = createGroundMesh(ground);
    const instances = drawProps(props);
    root.add(mesh, ...instances);
    horizon.cover(ground, 1);
    return () => {
      disposeObject(mesh);
      for (const it of instances) it.removeFromParent().dispose();
      horizon.cover(ground, -1);
    };
  }

  const streamer = startStreamer(world, { range, show, request: (place) => worker.postMessage(place) });
  worker.onmessage = ({ data }) => streamer.receive(data);
  worker.onerror = ({ message = "its worker did not load" }) => showError(`The landscape cannot be built: ${message}`);
  stage.scene.add(root);
  return {
    streamer,
    root,
    stop() {
      worker.terminate();
      streamer.stop();
      disposeObject(root);
    },
  };
}

/** While the level is the landscape, streams its chunks round the hero from a worker, and draws them. */
export function landscape(session: Session): Hooks {
  const drawProps = createPropDrawer();
  const section = addSection("Streaming", { open: true });
  const readouts = ["Chunks", "Meshes", "Hero"].map((label) => addReadout(section, label));
  addNote(section, "Fly with F, or go somewhere far. The hero waits wherever the ground has not come yet.");
  let running: Running | null = null;

  return {
    levelChanged() {
      running?.stop();
      running = session.level.isLandscape ? start(session, drawProps) : null;
      (section.parentElement as HTMLElement).hidden = !running;
    },
    sceneChanged() {
      const isShown = session.level.isLandscape === true;
      if (running) running.root.visible = isShown;
      setViewDistance(session.stage, isShown ? VIEW : undefined);
    },
    frame() {
      if (!running) return;
      const { world, hero } = getLive(session);
      if (!session.review) running.streamer.follow(hero.state.position);
      const values = [running.streamer.loaded.size, world.meshes.size, isWaiting(world, hero) ? "waiting" : "free"];
      for (const [i, value] of values.entries()) if (readouts[i].value !== `${value}`) readouts[i].value = `${value}`;
    },
  };
}
