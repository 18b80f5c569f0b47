export { fingerprintLevel, SIMULATION_VERSION } from "../world/fingerprint.ts";
export {
  type Capture,
  type CharacterSample,
  listCharacterSamples,
  loadCapture,
  type TrimOptions,
  trimCapture,
} from "./capture.ts";
export { formatMismatch, type Mismatch } from "./compare.ts";
export { type Flicker, type FlickerOptions, type FlickerReport, findFlicker } from "./flicker.ts";
export { CaptureError } from "./lines.ts";
export type { ReplayOptions } from "./player.ts";
export { type Recorder, type RecordingOptions, startRecording, stopRecording } from "./recorder.ts";
export { copyTriangles, createReplay, type Replay, seekReplay, stepReplay } from "./replay.ts";
export { type CaptureSource, type Verdict, type VerifyOptions, verifyCapture } from "./verify.ts";
export { type SaveCaptureOptions, saveCapture, streamCapture } from "./write.ts";
