export { fingerprintLevel, SIMULATION_VERSION } from "../world/level/fingerprint.ts";
export { type Capture, type CharacterSample, listCharacterSamples, loadCapture, trimCapture } from "./capture.ts";
export { type FlickerReport, findFlicker } from "./flicker.ts";
export { CaptureError } from "./lines.ts";
export { formatMismatch } from "./play/compare.ts";
export { advanceReplay, copyTriangles, createReplay, type Replay, seekReplay, stepReplay } from "./play/replay.ts";
export { type Verdict, verifyCapture } from "./play/verify.ts";
export { type Recorder, startRecording, stopRecording } from "./record/recorder.ts";
export { saveCapture, streamCapture } from "./record/write.ts";
