/** Loads optional peers. If one is not installed, the error gives the line that installs `packages`. */
export async function importPeers<Loaded>(
  user: string,
  packages: string[],
  load: () => Promise<Loaded>,
): Promise<Loaded> {
  try {
    return await load();
  } catch (cause) {
    if ((cause as NodeJS.ErrnoException).code !== "ERR_MODULE_NOT_FOUND") throw cause;
    const names = packages.map((name) => `@colyseus/${name}@0.18`).join(" ");
    throw new Error(`${user} needs Colyseus. Run: npm install ${names}`, { cause });
  }
}
