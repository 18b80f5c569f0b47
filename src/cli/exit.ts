import { CommanderError } from "commander";

const EXIT_FINE = 0;
export const EXIT_FINDING = 1;
const EXIT_BAD_INPUT = 2;

/** Keeps text from a file on one line, and its control characters from reaching the terminal. */
export function printable(text: string): string {
  return text.replace(/\p{Cc}+/gu, " ");
}

/** Turns whatever a command threw into one line and an exit code. */
export function reportFailure(error: unknown): void {
  if (error instanceof CommanderError) {
    // Commander has printed its own message, and also ends `--help` and `--version` this way.
    process.exitCode = error.exitCode === 0 ? EXIT_FINE : EXIT_BAD_INPUT;
    return;
  }
  console.error(`error: ${printable(error instanceof Error ? error.message : String(error))}`);
  if (process.env.SUREFOOT_DEBUG) console.error(error);
  process.exitCode = EXIT_BAD_INPUT;
}
