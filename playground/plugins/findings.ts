import type { Vec3 } from "surefoot";
import type { Finding } from "surefoot/audit";
import { createReplay, loadCapture } from "surefoot/replay";
import { getLive, goTo, type Hooks, type Scene, type Session } from "../session.ts";
import { element } from "../ui/dom.ts";
import { addButtons, addNote, addRow, addSection, attempt } from "../ui/widgets.ts";
import { disposeObject } from "../view/dispose.ts";
import { createPins } from "../view/pins.ts";

/** What `surefoot check --save` writes. */
interface Saved {
  version: number;
  findings: Finding[];
  /** From `surefoot play --watch`: the id of the one to play. */
  watch?: string;
}

const VERSION = 1;

/** Where the bot stood before it showed the finding, or else the finding itself. */
function findViewpoint({ world }: Scene, { capture, position }: Finding): Vec3 {
  return capture ? createReplay(loadCapture(capture), { level: world }).world.characters[0].state.position : position;
}

/** Pins the findings of `surefoot check` on the level, and plays their captures. */
export function findings(session: Session): Hooks {
  const section = addSection("Findings", { open: true });
  const frame = section.parentElement as HTMLElement;
  const chooser = element("select", { ariaLabel: "Finding", onchange: () => describe() });
  let shown: Finding[] = [];
  let pins = createPins([]);
  let awaited: Finding | undefined;

  function describe(): void {
    const { message = "Nothing was found.", node, cause, remedy } = shown[chooser.selectedIndex] ?? {};
    note.textContent = [message, node && `Near ${node}.`, cause, remedy].filter(Boolean).join(" ");
  }

  function show(saved: Saved): void {
    if (saved.version !== VERSION) throw new Error(`These findings have version ${saved.version}, not ${VERSION}.`);
    const made = createPins(saved.findings);
    disposeObject(pins);
    [shown, pins] = [saved.findings, made];
    session.stage.scene.add(pins);
    chooser.replaceChildren(...shown.map(({ kind }, i) => element("option", {}, `${i + 1}. ${kind}`)));
    frame.hidden = false;
    awaited = shown.find(({ id }) => id !== undefined && id === saved.watch);
    if (awaited) chooser.selectedIndex = shown.indexOf(awaited);
    describe();
  }

  function visit(finding?: Finding): void {
    if (!finding) return;
    const position = findViewpoint(getLive(session), finding);
    goTo(session, {
      name: "",
      position,
      yaw: Math.atan2(finding.position.x - position.x, finding.position.z - position.z),
    });
  }

  async function replay(finding?: Finding): Promise<void> {
    if (!finding?.capture) throw new Error("This finding has no capture. Only those that a bot showed have one.");
    visit(finding);
    const file = new File([finding.capture], `${finding.kind}.jsonl`);
    for (const hooks of session.hooks) if (await hooks.takeFiles?.([file])) return;
  }

  frame.hidden = true;
  addRow(section, "Finding", chooser);
  const note = addNote(section);
  addButtons(section, [
    ["Go there", () => visit(shown[chooser.selectedIndex])],
    ["Replay", () => replay(shown[chooser.selectedIndex])],
  ]);
  attempt(async () => {
    // Null, unless the page comes from `surefoot play --findings`.
    const served = await (await fetch("findings.json")).json();
    if (served) show(served);
  });

  return {
    frame() {
      // A capture plays only on its own level, which may open after the findings have come.
      if (!awaited || getLive(session).level === session.island) return;
      const finding = awaited;
      awaited = undefined;
      attempt(() => replay(finding));
    },
  };
}
