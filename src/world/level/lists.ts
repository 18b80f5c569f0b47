import { checkList } from "../../base/kinds.ts";

/** Builds each item of a list, under a name that tells an error's reader which one it was. */
export function buildAll<Options, Built>(
  field: string,
  list: readonly Options[] = [],
  build: (caller: string, options: Options) => Built,
): Built[] {
  checkList(`addLevel: ${field}`, list);
  return list.map((options, i) => build(`addLevel: ${field}[${i}]`, options));
}
