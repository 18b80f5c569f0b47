// Finds a map's Tiled project, whose classes give properties their defaults.
import * as v from "valibot";
import { FileError, quote } from "../../base/files/errors.ts";
import { TileMapError, within } from "../errors.ts";
import { listNames } from "../names.ts";
import { check, joinPath, listOf, type Reading, readDocument } from "../reading.ts";
import type { MapProperties } from "../types.ts";
import { ProjectFile } from "./schema.ts";

/** The default properties of each class. */
export type Classes = Map<string, MapProperties>;

export const PROJECT_NAME = /(^|\/)[^./][^/]*\.tiled-project$/i;
/** How many folders above the map's are searched. */
const MAX_CLIMB = 4;
const ProjectFolders = v.object({ folders: listOf(v.string()) });

export async function readClasses(reading: Reading, project: string | false | undefined): Promise<Classes> {
  if (project !== undefined) return project ? readProject(reading, joinPath("", project), true) : new Map();
  if (reading.isFormer) return new Map();
  try {
    const path = await findProject(reading);
    return path ? await readProject(reading, path, false) : new Map();
  } catch (error) {
    // Nobody asked for this file, so it must not stop the map from loading.
    if (!(error instanceof FileError)) throw error;
    reading.warnings.add(`Classes have no defaults: ${error.message}`);
    return new Map();
  }
}

function readProject(reading: Reading, path: string, needsClasses: boolean): Promise<Classes> {
  return within(`project ${quote(path)}`, async () => {
    const document = await readDocument(reading, path);
    if (!("propertyTypes" in document)) {
      if (!needsClasses) return new Map();
      throw new TileMapError("it has no classes. Give a .tiled-project file from Tiled 1.8 or later.");
    }
    // A class that has lost its name would give its defaults to everything that has no class.
    const classes = check(ProjectFile, document).propertyTypes.filter(({ name, type }) => name && type === "class");
    return new Map(classes.map(({ name, members }) => [name, members]));
  });
}

/** Among the files supplied, then beside the map, then in the folders above it. */
async function findProject(reading: Reading): Promise<string | undefined> {
  const { file } = reading;
  const found = file.supplied.filter((path) => PROJECT_NAME.test(path));
  for (let climb = 0; found.length === 0 && climb <= MAX_CLIMB; climb++) {
    const folder = "../".repeat(climb);
    const paths = (await file.listFolder(folder))
      .filter((name) => PROJECT_NAME.test(name))
      .map((name) => folder + name);
    for (const path of paths) if (climb === 0 || (await holdsMap(reading, path))) found.push(path);
  }
  if (found.length <= 1) return found[0];
  throw new TileMapError(
    `${listNames(found.sort())} could each be the map's project. Name one in the \`project\` option.`,
  );
}

/** Whether a project in a folder above lists a folder that the map is in. */
async function holdsMap(reading: Reading, path: string): Promise<boolean> {
  // Read apart, so that a stranger's project is not counted among the map's files.
  const aside: Reading = { ...reading, documents: new Map(), paths: new Set(), warnings: new Set() };
  const project = v.safeParse(ProjectFolders, await readDocument(aside, path).catch(() => null));
  const map = reading.file.url as URL;
  const holds = (folder: string): boolean =>
    map.href.startsWith(new URL(`./${joinPath(path, `${folder}/`)}`, map).href);
  return project.success && project.output.folders.some(holds);
}
