export { type Audit, type AuditOptions, auditLevel } from "./audit.ts";
export type { Finding, FindingKind, Severity } from "./findings/finding.ts";
export { formatReport } from "./report/report.ts";
export { auditTileMap, type TileAudit, type TileAuditOptions } from "./tiles/audit.ts";
export { formatTileReport } from "./tiles/report/report.ts";
