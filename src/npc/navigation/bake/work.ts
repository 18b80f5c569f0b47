/** A long job, which yields wherever it can be put aside. No module's scratch records are in use at a yield. */
export type Work<Result = void> = Generator<void, Result, void>;

/** Does all of a job now. */
export function finishWork<Result>(work: Work<Result>): Result {
  for (;;) {
    const step = work.next();
    if (step.done) return step.value;
  }
}

/** Milliseconds. */
const SLICE = 4;

/** Does a job a little at a time, and lets frames and messages be handled in between. */
export async function finishInSlices<Result>(work: Work<Result>, signal?: AbortSignal): Promise<Result> {
  for (;;) {
    await new Promise((resolve) => setTimeout(resolve));
    signal?.throwIfAborted();
    const deadline = performance.now() + SLICE;
    do {
      const step = work.next();
      if (step.done) return step.value;
    } while (performance.now() < deadline);
  }
}
