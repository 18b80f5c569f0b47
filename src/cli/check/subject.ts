// What the command needs of whatever it checks, be that a level or a tile map.
import type { AuditResult } from "../../audit/audit.ts";
import type { ReportOptions } from "../../audit/report/page.ts";

export interface Outcome {
  audit: AuditResult;
  /** What was covered, in a sentence or two. */
  summary: string;
  formatReport(options: ReportOptions): string;
}

/** A file that has been read. Calling it does the long work. */
export type Subject = () => Promise<Outcome>;
