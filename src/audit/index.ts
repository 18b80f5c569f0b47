export { type Audit, type AuditLevel, type AuditOptions, auditLevel, type Coverage } from "./audit.ts";
export type { BaselineEntry } from "./baseline.ts";
export type { Finding, FindingKind, Measurement, Severity } from "./finding.ts";
export type { AuditSpawn } from "./marks.ts";
export { formatReport, type ReportOptions } from "./report.ts";
