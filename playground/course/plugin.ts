import type { Feature } from "surefoot";
import { findMotion } from "surefoot/features";
import { type Capture, loadCapture, type Recorder, saveCapture, startRecording, stopRecording } from "surefoot/replay";
import { getLive, goTo, type Hooks, type Session } from "../session.ts";
import { element, region } from "../ui/dom.ts";
import { showNotice } from "../ui/notice.ts";
import { addButtons, addNote, addSection } from "../ui/widgets.ts";
import { disposeObject } from "../view/dispose.ts";
import { forgetBest, loadBest, measureRun, storeBest } from "./best.ts";
import { createGhost, type Ghost } from "./ghost.ts";
import { createRace, enterStage, followRace, setFeatures } from "./race.ts";
import { createReticle, placeReticle } from "./reticle.ts";

/** Seconds. A run that takes longer is not timed, so that an idle page does not record for ever. */
const TIME_LIMIT = 300;

function format(seconds: number): string {
  return `${seconds.toFixed(2)} s`;
}

/** While the level is the course, times the hero's runs, and races a ghost of the best one against it. */
export function course(session: Session): Hooks {
  const { world, stage } = session;
  const race = createRace();
  const clock = region("hud").appendChild(element("p", { className: "timer card", role: "timer" }));
  const section = addSection("Course", { open: true });
  const reticle = createReticle();
  stage.scene.add(reticle);
  /** What the hero had before it came to the course. Null on any other level. */
  let usualFeatures: readonly Feature[] | null = null;
  let best: Capture | null = null;
  let run: { recorder: Recorder; ghost: Ghost | null } | null = null;
  let lastTime = 0;
  /** The hero's count of teleports, less those that the course made. */
  let teleports = 0;

  addNote(section, "The clock starts at the first line. A fall goes back to the last one, and R to the start.");
  addButtons(section, [
    [
      "Forget the best run",
      () => {
        forgetBest();
        best = null;
      },
    ],
  ]);

  function beginRun(): void {
    endRun();
    run = { recorder: startRecording(world, { seconds: Infinity }), ghost: best && createGhost(best) };
    if (run.ghost) stage.scene.add(run.ghost.object);
  }

  function endRun(): void {
    if (run) stopRecording(run.recorder);
    if (run?.ghost) disposeObject(run.ghost.object);
    run = null;
  }

  function finishRun(recorder: Recorder): void {
    const text = saveCapture(recorder);
    const capture = loadCapture(text);
    lastTime = measureRun(capture);
    if (best && lastTime >= measureRun(best)) {
      showNotice(`${format(lastTime)}. R starts again.`);
      return;
    }
    best = capture;
    const fate = storeBest(text) ? "" : " The browser will not keep it after this visit.";
    showNotice(`${format(lastTime)}: your best. Press R to race its ghost.${fate}`, { stay: true });
  }

  /** Wherever the visitor sends the hero, it has the moves of that stage, and no run is under way. */
  function followTeleport(): void {
    const { hero, level } = session;
    teleports = hero.state.teleports;
    race.isWhole = false;
    const stage = level.spawns.findLastIndex(({ position }) => position.z >= hero.state.position.z - 1) - 1;
    enterStage(race, world, hero, Math.max(stage, -1));
  }

  return {
    levelChanged() {
      const { hero, level } = session;
      endRun();
      if (usualFeatures) {
        setFeatures(world, hero, []); // The course's settings go with its moves.
        setFeatures(world, hero, usualFeatures);
      }
      usualFeatures = level.isCourse ? hero.features.filter((feature) => feature !== findMotion(hero)) : null;
      clock.hidden = (section.parentElement as HTMLElement).hidden = !level.isCourse;
      if (!level.isCourse) return;
      best = loadBest(level) ?? best;
      followTeleport();
    },
    beforeStep() {
      if (usualFeatures && !session.review && session.hero.state.teleports !== teleports) followTeleport();
    },
    event(event) {
      const news = usualFeatures && !session.review && followRace(race, world, session.hero, event);
      if (news === "start") beginRun();
      if (news === "finish" && run) finishRun(run.recorder);
      if (news !== "fall") return;
      goTo(session, session.level.spawns[race.stage + 1]);
      teleports = session.hero.state.teleports;
    },
    frame(seconds) {
      reticle.visible = false;
      if (!getLive(session).level.isCourse) return;
      if (!session.review) placeReticle(reticle, world, session.hero);
      if (run) lastTime = (run.recorder.lastTick - run.recorder.firstTick) / world.tickRate;
      if (lastTime > TIME_LIMIT) race.isWhole = false;
      if (!race.isWhole) endRun();
      if (!session.review) run?.ghost?.advance(seconds);
      clock.textContent = format(lastTime) + (best ? ` · best ${format(measureRun(best))}` : "");
    },
  };
}
