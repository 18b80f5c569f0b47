#!/usr/bin/env node
import { reportFailure } from "./exit.ts";
import { createProgram } from "./program.ts";

await createProgram().parseAsync().catch(reportFailure);
