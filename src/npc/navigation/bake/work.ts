/** A long job, which yields wherever it can be put aside. No module's scratch records are in use at a yield. */
export type Work<Result = void> = Generator<void, Result, void>;

/** Does all of a job now. */
export function finishWork<Result>(work: Work<Result>): Result {
  for (;;) {
    const step = work.next();
    if (step.done) return step.value;
  }
}
