// Plays a capture in place of the live world, which waits as it was.
import { type Character, findCharacter, restoreWorld, saveWorld } from "surefoot";
import { type Capture, createReplay, type Replay, seekReplay, stepReplay, trimCapture } from "surefoot/replay";
import { type Session, setLevel } from "../session.ts";
import { showError } from "../ui/notice.ts";
import { disposeObject } from "../view/dispose.ts";
import { createCast, mirror, toLevel, updateCast } from "./cast.ts";
import { downloadCapture } from "./download.ts";
import { createTimeline } from "./timeline.ts";

export interface Viewer {
  /** With `keepWorld`, the live world is not put back as it was. */
  close(options?: { keepWorld?: boolean }): void;
}

/** Seconds before and after the present tick that "Save this moment" keeps. */
const MOMENT = 1;

/** Uses the page's level if the capture was made on it, and otherwise shows the level that the capture carries. */
function startReplay(session: Session, capture: Capture): Replay {
  const { features } = session.hero;
  try {
    return createReplay(capture, { level: session.world });
  } catch {
    const replay = createReplay(capture, { features });
    setLevel(session, toLevel(replay.world));
    return replay;
  }
}

function saveMoment({ capture, tick }: Replay): void {
  const reach = Math.ceil(MOMENT * capture.tickRate);
  const range = { from: Math.max(capture.firstTick, tick - reach), to: Math.min(capture.lastTick, tick + reach) };
  downloadCapture([trimCapture(capture, range)], `tick-${tick}.jsonl`);
}

export function openViewer(session: Session, capture: Capture, onClose: () => void): Viewer {
  const replay = startReplay(session, capture);
  const { advance, hero } = session;
  const live = saveWorld(session.world);
  const cast = createCast(replay.world);
  let followedId = hero.id;
  let isPlaying = true;
  /** Ticks that are due. */
  let owed = 0;

  function findFollowed(): Character | undefined {
    return findCharacter(replay.world, followedId) ?? replay.world.characters[0];
  }

  function followNext(): void {
    const present = findFollowed()?.id ?? 0;
    followedId = replay.world.characters.find(({ id }) => id > present)?.id ?? 0;
  }

  function seek(tick: number): void {
    isPlaying = false;
    seekReplay(replay, Math.max(capture.firstTick, Math.min(tick, capture.lastTick)));
  }

  function togglePlay(): void {
    if (replay.tick === capture.lastTick) seek(capture.firstTick);
    isPlaying = !isPlaying;
  }

  function close({ keepWorld = false } = {}): void {
    session.advance = advance;
    session.isReviewing = false;
    timeline.root.remove();
    disposeObject(cast.root);
    if (!keepWorld && session.hero === hero) restoreWorld(session.world, live);
    onClose();
  }

  function play(seconds: number): void {
    for (owed += seconds * capture.tickRate; owed >= 1; owed--) isPlaying &&= stepReplay(replay);
  }

  const timeline = createTimeline(replay, {
    seek,
    buttons: [
      ["Play / pause", togglePlay],
      ["−1", () => seek(replay.tick - 1)],
      ["+1", () => seek(replay.tick + 1)],
      ["Next character", followNext],
      ["Save this moment", () => saveMoment(replay)],
      ["Close", () => close()],
    ],
  });
  session.stage.scene.add(cast.root);
  session.isReviewing = true;
  session.advance = (seconds) => {
    try {
      play(seconds);
    } catch (error) {
      close();
      showError(error);
      return;
    }
    const followed = findFollowed();
    mirror(session, replay.world.tick, followed);
    updateCast(cast, replay.world, followed);
    timeline.update(followed);
  };
  return { close };
}
