export { type Audit, type AuditLevel, type AuditOptions, auditLevel, type Coverage } from "./audit.ts";
export type { BaselineEntry } from "./findings/baseline.ts";
export type { Finding, FindingKind, Measurement, Severity } from "./findings/finding.ts";
export type { AuditSpawn } from "./findings/marks.ts";
export { formatReport, type ReportOptions } from "./report/report.ts";
