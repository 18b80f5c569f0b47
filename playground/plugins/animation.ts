import type { GuessedTable } from "surefoot/animation";
import {
  findMotion,
  getMotionPose,
  listQueuedClips,
  type Motion,
  type MotionPose,
  playAction,
} from "surefoot/features";
import type { Hooks, Session } from "../session.ts";
import { element, region } from "../ui/dom.ts";
import { onKey } from "../ui/keys.ts";
import { showNotice } from "../ui/notice.ts";
import { addButtons, addNote, addReadout, addRow, addSection, addToggle } from "../ui/widgets.ts";
import { setHint } from "./controls.ts";

const GREETING = /wav(e|ing)|cheer|greet|hello|dance/i;

/** Shows the hero's queue of clips and their markers, lists the guessed roles, and plays actions. */
export function animation(session: Session): Hooks {
  const card = region("hud").appendChild(element("div", { className: "overlay motion card" }));
  const [queue, upper, rate, marker] = ["Queue", "Upper body", "Rate", "Marker"].map((label) =>
    addReadout(card, label),
  );
  marker.value = "none";
  const showTimeline = addTimeline(card);

  const section = addSection("Animation");
  const actions = element("select", { ariaLabel: "Action", onchange: () => nameAction() });
  addToggle(section, "Queue and markers", true, (on) => card.toggleAttribute("hidden", !on));
  addRow(section, "Action", actions);
  addButtons(section, [
    ["Play", () => play(session, actions.value)],
    ["On the upper body", () => play(session, actions.value, true)],
  ]);
  const roles = addNote(section);
  // In the air, the key glides.
  onKey("KeyG", () => session.hero.state.support !== "air" && play(session, actions.value));

  function nameAction(): void {
    setHint("G", (GREETING.exec(actions.value)?.[0] ?? "action").toLowerCase());
  }

  let listed: Motion | null = null;
  function list(motion: Motion): void {
    listed = motion;
    const names = motion.table.clips.map(({ name }) => name);
    actions.replaceChildren(...["", ...names].map((name) => element("option", { value: name }, name || "none")));
    actions.value = names.find((name) => GREETING.test(name)) ?? "";
    nameAction();
    const cast = Object.entries((motion.table as GuessedTable).roles ?? {});
    roles.textContent = cast.flatMap(([role, clip]) => (clip ? `${role}: ${clip}` : [])).join("\n");
  }

  return {
    event(event) {
      if (event.type === "marker" && event.character === session.hero) marker.value = event.name;
    },
    frame() {
      const motion = findMotion(session.hero);
      if (motion && motion !== listed) list(motion);
      if (!motion || card.hidden) return;
      const pose = getMotionPose(session.world, session.hero);
      const names = listQueuedClips(session.hero).map(({ name, isCycle }) => (isCycle ? `${name} ↻` : name));
      write(queue, names.join(" → ") || "empty");
      write(upper, pose.upper.clip?.name ?? "none");
      write(rate, `${pose.rate.toFixed(1)} ×`);
      showTimeline(pose);
    },
  };
}

function play({ world, hero, review }: Session, name: string, upperBody?: boolean): void {
  if (findMotion(hero)?.table.clips.length === 0) showNotice("This character has no animation.");
  else if (!name) showNotice("This character has no wave. Choose one of its clips under Animation, Action.");
  else if (review || playAction(world, hero, name, { upperBody }) !== "ok") showNotice(`${name} cannot play now.`);
}

/** Writing the same text again would still cost a layout. */
function write(output: HTMLOutputElement, text: string): void {
  if (output.value !== text) output.value = text;
}

/** A bar for the clip that is playing, with a tick for each marker and a cursor. */
function addTimeline(parent: HTMLElement): (pose: MotionPose) => void {
  const bar = parent.appendChild(element("div", { className: "timeline" }));
  const cursor = element("b");
  let shown: MotionPose["clip"] | undefined;
  return ({ clip, time }) => {
    function place(mark: HTMLElement, seconds: number): HTMLElement {
      mark.style.left = `${(100 * seconds) / (clip?.duration || 1)}%`;
      return mark;
    }
    if (clip !== shown) bar.replaceChildren(...(clip?.markers ?? []).map((it) => place(element("i"), it.time)), cursor);
    shown = clip;
    place(cursor, time);
  };
}
