export { type Audit, type AuditOptions, auditLevel } from "./audit.ts";
export type { Finding, FindingKind, Severity } from "./findings/finding.ts";
export { formatReport } from "./report/report.ts";
