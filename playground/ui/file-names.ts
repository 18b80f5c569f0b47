// Files that the command serves are named by their paths. A drop loses its folders, and leaves only their own names.

/** Letter case, the kind of slash and the spelling of accents differ between systems. */
function toKey(path: string): string {
  return path.normalize().toLowerCase().replaceAll("\\", "/");
}

export function bareName(path: string): string {
  return toKey(path).split("/").at(-1) ?? "";
}

/** The files that were given by a path or, failing that, those that have its name and no folder. */
export function listFilesFor(path: string, files: readonly File[]): File[] {
  const listNamed = (key: string): File[] => files.filter(({ name }) => toKey(name) === key);
  const exact = listNamed(toKey(path));
  return exact.length > 0 ? exact : listNamed(bareName(path));
}
