// The ways in which a page loses the player, after which it never hears that a key or a finger was lifted.

/** Calls back when the window loses the focus, or the page is hidden or left. */
export function onPageLeft(callback: () => void, signal: AbortSignal): void {
  window.addEventListener("blur", callback, { signal });
  window.addEventListener("pagehide", callback, { signal });
  // A game's tests may simulate only the window.
  globalThis.document?.addEventListener("visibilitychange", callback, { signal });
}
