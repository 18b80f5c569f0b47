import { buildCourse } from "../course/level.ts";
import { buildLandscape } from "../landscape/level.ts";
import { fetchServedLevel, findMainFile, type LevelFiles, readLevelFiles } from "../level-files.ts";
import { type Hooks, type Session, setLevel } from "../session.ts";
import { toPageAdvice } from "../ui/advice.ts";
import { element } from "../ui/dom.ts";
import { acceptDrops } from "../ui/drops.ts";
import { showNotice } from "../ui/notice.ts";
import { addButtons, addChooser, addNote, addReadout, addRow, addSection, attempt } from "../ui/widgets.ts";

/** Opens the level that the page was served with, and any that is dropped or chosen. */
export function levelPicker(session: Session): Hooks {
  const section = addSection("Level", { open: true });
  const name = addReadout(section, "Name");
  const triangles = addReadout(section, "Triangles");
  const scale = element("input", { type: "number", ariaLabel: "Scale", value: "1", step: "any", onchange: reopen });
  const zUp = element("input", { type: "checkbox", ariaLabel: "Z is up", onchange: reopen });
  const frame = section.appendChild(element("div", { className: "stack" }));
  addRow(frame, "Metres per unit", scale);
  addRow(frame, "Z is up", zUp);
  addButtons(section, [
    ["Open files…", addChooser(section, "Files", openFiles)],
    ["Island", () => enterBuiltIn(session.island)],
    ["Course", () => enterBuiltIn(buildCourse())],
    ["Landscape", () => enterBuiltIn(buildLandscape())],
  ]);
  const note = addNote(section);

  let current: LevelFiles | null = null;
  /** Counts requests, so that a slow load cannot replace a later one. */
  let requests = 0;

  async function open(source: LevelFiles): Promise<void> {
    const request = ++requests;
    showNotice(`Reading ${source.main.name}…`, { stay: true });
    const { warnings, enter } = await readLevelFiles(source);
    if (request !== requests) return;
    enter(session);
    current = source;
    scale.valueAsNumber = source.scale;
    zUp.checked = source.up === "z";
    if (warnings.length > 0) note.textContent = warnings.map(toPageAdvice).join("\n");
    showNotice(`Opened ${source.main.name}. ${warnings[0] ?? ""}`, { stay: warnings.length > 0 });
  }

  /** Opens files as whatever they are: a character, a capture, or else a level. */
  async function openFiles(files: File[]): Promise<void> {
    if (files.length === 0) return;
    for (const hooks of session.hooks) if (await hooks.takeFiles?.(files)) return;
    await open({ main: findMainFile(files), files, scale: 1, up: "y" });
  }

  function reopen(): void {
    attempt(() => current && open({ ...current, scale: scale.valueAsNumber, up: zUp.checked ? "z" : "y" }));
  }

  function enterBuiltIn(level: Session["level"]): void {
    requests++;
    current = null;
    setLevel(session, level);
  }

  acceptDrops((files) => attempt(() => openFiles(files)));
  attempt(async () => {
    const served = await fetchServedLevel();
    if (served && requests === 0) await open(served);
    else if (session.query.has("course") && requests === 0) enterBuiltIn(buildCourse());
    else if (session.query.has("landscape") && requests === 0) enterBuiltIn(buildLandscape());
  });

  return {
    levelChanged() {
      name.value = session.level.name;
      triangles.value = session.level.isLandscape ? "streamed" : countTriangles(session.level).toLocaleString();
      frame.hidden = Boolean(session.level === session.island || session.level.isLandscape || session.level.isCourse);
      note.textContent = "Or drop a level, a character or a capture on the page.";
    },
  };
}

function countTriangles(level: Session["level"]): number {
  const meshes = [level, ...(level.meshes ?? []), ...(level.platforms ?? [])];
  return meshes.reduce((sum, { positions = [], indices }) => sum + (indices?.length ?? positions.length / 3) / 3, 0);
}
