import { loadCapture, saveCapture, startRecording, stopRecording, streamCapture } from "surefoot/replay";
import { downloadCapture } from "../replay/download.ts";
import { openViewer } from "../replay/viewer.ts";
import type { Hooks, Session } from "../session.ts";
import { hideNotice } from "../ui/notice.ts";
import { addButtons, addChooser, addNote, addReadout, addSection, addToggle, attempt } from "../ui/widgets.ts";

const CAPTURE_NAME = /\.(jsonl|ndjson)$/i;

/** Records the session all the time, and downloads, opens and plays captures. */
export function captures(session: Session): Hooks {
  const { world } = session;
  let recorder = startRecording(world);
  let keepsAll = false;

  function recordAfresh(): void {
    stopRecording(recorder);
    recorder = startRecording(world, keepsAll ? { seconds: Infinity } : {});
  }

  function open(name: string, source: string | ArrayBuffer): void {
    try {
      openViewer(session, loadCapture(source));
      hideNotice();
    } catch (cause) {
      throw new Error(`${name}: ${(cause as Error).message}`, { cause });
    }
  }

  const openFile = (file?: File): Promise<void> =>
    attempt(async () => file && open(file.name, await file.arrayBuffer()));

  const section = addSection("Capture");
  const length = addReadout(section, "Recorded");
  addToggle(section, "Record from now, with no limit", keepsAll, (on) => {
    keepsAll = on;
    recordAfresh();
  });
  addButtons(section, [
    ["Review", () => open("The recording", saveCapture(recorder))],
    ["Download", () => downloadCapture(streamCapture(recorder))],
    ["Open capture…", addChooser(section, "Capture file", ([file]) => openFile(file))],
  ]);
  addNote(section, "The last 30 seconds are always kept. You can also drop a .jsonl capture on the page.");

  return {
    async takeFiles(files) {
      const file = files.find(({ name }) => CAPTURE_NAME.test(name));
      await openFile(file);
      return file !== undefined;
    },
    levelChanged: recordAfresh,
    frame() {
      const text = `${Math.floor((recorder.lastTick - recorder.firstTick) / world.tickRate)} s`;
      if (length.value !== text) length.value = text;
    },
  };
}
