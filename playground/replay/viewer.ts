// Plays a capture in a scene of its own, so that the live world waits untouched.
import { type Character, findCharacter } from "surefoot";
import { type Capture, createReplay, type Replay, seekReplay, stepReplay, trimCapture } from "surefoot/replay";
import { getLive, type Scene, type Session, showScene } from "../session.ts";
import { showError } from "../ui/notice.ts";
import { disposeObject } from "../view/dispose.ts";
import { createCast, createScene, mirror, toLevel, updateCast } from "./cast.ts";
import { downloadCapture } from "./download.ts";
import { createTimeline } from "./timeline.ts";

/** Seconds before and after the present tick that "Save this moment" keeps. */
const MOMENT = 1;

/** Uses the page's level if the capture was made on it, and otherwise shows the level that the capture carries. */
function startReplay({ world, hero, level, model }: Scene, capture: Capture): { replay: Replay; scene: Scene } {
  try {
    return { replay: createReplay(capture, { level: world }), scene: createScene(level, model, hero, capture) };
  } catch {
    const replay = createReplay(capture, { features: hero.features });
    return { replay, scene: createScene(toLevel(replay.world), null, hero, capture) };
  }
}

/** Controls point `aim` along the camera, and NPCs leave it alone. A remote's is another player's. */
function isPlayed({ input: { aim }, state }: Character): boolean {
  return state.hold !== "remote" && (aim.x !== 0 || aim.y !== 0 || aim.z !== 0);
}

/** A capture does not say who the hero is, and one that is replaced gets a new id. Failing all else, it can do the most. */
function guessHero({ world: { characters } }: Replay): Character | undefined {
  return characters.find(isPlayed) ?? characters.toSorted((a, b) => b.features.length - a.features.length)[0];
}

function saveMoment({ capture, tick }: Replay): void {
  const reach = Math.ceil(MOMENT * capture.tickRate);
  const range = { from: Math.max(capture.firstTick, tick - reach), to: Math.min(capture.lastTick, tick + reach) };
  downloadCapture([trimCapture(capture, range)], `tick-${tick}.jsonl`);
}

/** Opens a review, in place of any that is open. If the capture cannot be played, it throws and nothing changes. */
export function openViewer(session: Session, capture: Capture): void {
  const { replay, scene } = startReplay(getLive(session), capture);
  session.review?.close();
  const { advance, world, hero, level, levelHandle, model } = session;
  const live = { world, hero, level, levelHandle, model };
  const cast = createCast(replay.world, world);
  /** Whom the visitor chose to follow, or 0. */
  let followedId = 0;
  let isPlaying = true;
  /** Ticks that are due. */
  let owed = 0;

  function findFollowed(): Character | undefined {
    return findCharacter(replay.world, followedId) ?? guessHero(replay);
  }

  function followNext(): void {
    const present = findFollowed()?.id ?? 0;
    const { characters } = replay.world;
    followedId = (characters.find(({ id }) => id > present) ?? characters[0])?.id ?? 0;
  }

  function seek(tick: number): void {
    isPlaying = false;
    seekReplay(replay, Math.max(capture.firstTick, Math.min(tick, capture.lastTick)));
  }

  function togglePlay(): void {
    if (replay.tick === capture.lastTick) seek(capture.firstTick);
    isPlaying = !isPlaying;
  }

  function close(): void {
    session.advance = advance;
    session.review = null;
    timeline.root.remove();
    disposeObject(cast.root);
    showScene(session, live);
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
      ["Close", close],
    ],
  });
  session.stage.scene.add(cast.root);
  session.review = { live, close };
  showScene(session, scene);
  session.advance = (seconds) => {
    try {
      play(seconds);
    } catch (error) {
      close();
      showError(error);
      return;
    }
    const followed = findFollowed();
    mirror(session, replay.world, followed);
    updateCast(cast, replay.world, followed);
    timeline.update(followed);
  };
}
