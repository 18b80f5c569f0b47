// A pass is `roomId:secret`. That is also the form of Colyseus's reconnection token, and a room makes the two the same,
// so a pass opens its own seat even in a room that is full or locked. A client's copy ends with `:roomName`.

export interface Pass {
  /** `roomId:secret`. */
  readonly token: string;
  readonly roomId: string;
  readonly secret: string;
  readonly roomName?: string;
}

const FORM = /^(?<token>(?<roomId>[\w-]{1,128}):(?<secret>[0-9a-f-]{36}))(?::(?<roomName>.*))?$/;

/** Null for anything that is no pass. */
export function readPass(pass: unknown): Pass | null {
  return typeof pass === "string" ? ((FORM.exec(pass)?.groups as Pass | undefined) ?? null) : null;
}
