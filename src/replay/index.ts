export { fingerprintLevel, SIMULATION_VERSION } from "../world/level/fingerprint.ts";
export {
  type Capture,
  type CharacterSample,
  listCharacterSamples,
  loadCapture,
  type TrimOptions,
  trimCapture,
} from "./capture.ts";
export { type Flicker, type FlickerOptions, type FlickerReport, findFlicker } from "./flicker.ts";
export { CaptureError } from "./lines.ts";
export { formatMismatch, type Mismatch } from "./play/compare.ts";
export type { ReplayOptions } from "./play/player.ts";
export { copyTriangles, createReplay, type Replay, seekReplay, stepReplay } from "./play/replay.ts";
export { type CaptureSource, type Verdict, type VerifyOptions, verifyCapture } from "./play/verify.ts";
export { type Recorder, type RecordingOptions, startRecording, stopRecording } from "./record/recorder.ts";
export { type SaveCaptureOptions, saveCapture, streamCapture } from "./record/write.ts";
