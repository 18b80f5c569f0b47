#!/usr/bin/env node
import { reportFailure } from "./exit.ts";
import { createProgram } from "./program.ts";

// Past a limit on the size of files, the write then fails with a message, where the signal would end the process.
process.on("SIGXFSZ", () => {});

await createProgram().parseAsync().catch(reportFailure);
