/** The lower-case words of a name, however they are joined: "mixamorig:LeftFoot.001" has mixamorig, left and foot. */
export function splitWords(name: string): string[] {
  const spaced = name.replace(/(\p{Ll})(?=\p{Lu})|(\p{Lu})(?=\p{Lu}\p{Ll})/gu, "$& ");
  return spaced.toLowerCase().match(/\p{L}+/gu) ?? [];
}
