// A browser keeps a captured pointer's hidden cursor inside the window by putting it back, and may report that as
// movement. Such a jump is one report that is unlike those on either side of it. A flick of the hand lasts for several.

/** Pixels. */
export interface Movement {
  x: number;
  y: number;
}

export type MouseReport = Pick<MouseEvent, "movementX" | "movementY" | "timeStamp">;

export interface JumpFilter {
  add(report: MouseReport): void;
  /** Ends a frame that lasted `seconds`. */
  advance(seconds: number): void;
}

/** Seconds. A browser sums the reports of a longer frame, so they are compared by their pace: the pixels in this time. */
const USUAL_FRAME = 1 / 60;
/** A report is in doubt if its pace differs from the last by this many pixels, and by this many times the last. */
const MIN_JUMP = 100;
const MIN_JUMP_RATIO = 2;
/** A doubted report is real if the next one keeps this share of the change. */
const FOLLOW_THROUGH = 0.2;
/** Seconds without a report after which the hand is at rest. */
const REST = 0.1;
const STILL = { x: 0, y: 0 };

/** Adds the real movement among the reports to `out`. Only a report that is in doubt is delayed, until the next. */
export function createJumpFilter(out: Movement): JumpFilter {
  let lastPace = STILL;
  let doubted: { report: MouseReport; pace: Movement } | null = null;
  let lastTime = Infinity;
  let frameSeconds = USUAL_FRAME;
  let quietSeconds = 0;
  let hasReported = false;

  function accept(report: MouseReport, pace: Movement): void {
    out.x += report.movementX;
    out.y += report.movementY;
    lastPace = pace;
  }

  function findPace({ movementX, movementY, timeStamp }: MouseReport): Movement {
    // A frame that passed with no report shows that the hand was still, and not that the page was busy.
    const seconds = quietSeconds > 0 && !hasReported ? frameSeconds : (timeStamp - lastTime) / 1000;
    const frames = seconds > USUAL_FRAME ? seconds / USUAL_FRAME : 1;
    return { x: movementX / frames, y: movementY / frames };
  }

  return {
    add(report) {
      const pace = findPace(report);
      if (doubted && isCarriedOn(lastPace, doubted.pace, pace)) accept(doubted.report, doubted.pace);
      doubted = isSudden(lastPace, pace) ? { report, pace } : null;
      if (!doubted) accept(report, pace);
      lastTime = report.timeStamp;
      hasReported = true;
    },
    advance(seconds) {
      frameSeconds = seconds;
      quietSeconds = hasReported ? 0 : quietSeconds + seconds;
      hasReported = false;
      if (quietSeconds < REST) return;
      doubted = null;
      lastPace = STILL;
    },
  };
}

function isSudden(before: Movement, pace: Movement): boolean {
  const allowed = Math.max(MIN_JUMP, MIN_JUMP_RATIO * Math.hypot(before.x, before.y));
  return Math.hypot(pace.x - before.x, pace.y - before.y) > allowed;
}

function isCarriedOn(before: Movement, pace: Movement, after: Movement): boolean {
  const x = pace.x - before.x;
  const y = pace.y - before.y;
  return (after.x - before.x) * x + (after.y - before.y) * y >= FOLLOW_THROUGH * (x * x + y * y);
}
