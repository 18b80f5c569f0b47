/** Tiled puts alpha first, and CSS last. */
export function toCssColor(value: string): string | null {
  const match = /^#?([\da-f]{2})?([\da-f]{6})$/i.exec(value.trim());
  return match ? `#${match[2]}${match[1] ?? ""}` : null;
}

/** The one tint that two come to. Each is as `toCssColor` gives it. */
export function multiplyColors(a: string | null, b: string | null): string | null {
  if (!a || !b) return a ?? b;
  const channel = (color: string, at: number): number => Number.parseInt(color.slice(at, at + 2) || "ff", 16);
  const product = [1, 3, 5, 7].map((at) => Math.round((channel(a, at) * channel(b, at)) / 255));
  return `#${product.map((value) => value.toString(16).padStart(2, "0")).join("")}`.slice(
    0,
    Math.max(a.length, b.length),
  );
}
