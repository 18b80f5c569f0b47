// Gives Tiled's XML the shape of its JSON, so that one reader serves both. Numbers stay as text.
import { parseXml, XmlElement } from "@rgrove/parse-xml";
import { messageOf, quote } from "../../base/files/errors.ts";
import { checkLimit, damaged, MAX_DEPTH, TileMapError } from "../errors.ts";

type Fields = Record<string, unknown>;

const LAYER_TYPES = new Map([
  ["layer", "tilelayer"],
  ["objectgroup", "objectgroup"],
  ["imagelayer", "imagelayer"],
  ["group", "group"],
]);

export function readXml(content: string): Fields {
  const root = parseRoot(content);
  if (!["map", "tileset", "template"].includes(root.name)) {
    throw new TileMapError(`it is XML that begins with ${quote(root.name)}, not "map". Give a file saved by Tiled.`);
  }
  return { ...convert(root, 0), type: root.name };
}

function parseRoot(content: string): XmlElement {
  try {
    return parseXml(content).root as XmlElement;
  } catch (error) {
    if (error instanceof RangeError) throw damaged("its elements are nested too deeply");
    throw damaged(`it is not valid XML: ${messageOf(error).split("\n")[0].slice(0, 200)}`);
  }
}

function children(element: XmlElement | undefined, name?: string): XmlElement[] {
  const elements = element?.children.filter((child) => child instanceof XmlElement) ?? [];
  return name ? elements.filter((child) => child.name === name) : elements;
}

function convert(element: XmlElement, depth: number): Fields {
  checkLimit(depth, MAX_DEPTH, "levels of nesting");
  const fields: Fields = { ...element.attributes };
  const add = (key: string, item: Fields): void => {
    if (Array.isArray(fields[key])) fields[key].push(item);
    else fields[key] = [item];
  };
  for (const child of children(element)) {
    const { name } = child;
    if (element.name === "template" || (element.name === "tile" && name === "objectgroup")) {
      fields[name] = convert(child, depth + 1);
    } else if (LAYER_TYPES.has(name)) add("layers", { ...convert(child, depth + 1), type: LAYER_TYPES.get(name) });
    else if (["tileset", "tile", "object"].includes(name)) add(`${name}s`, convert(child, depth + 1));
    else Object.assign(fields, convertDetail(child, depth + 1));
  }
  return fields;
}

/** The fields that an element adds to its parent. */
function convertDetail(element: XmlElement, depth: number): Fields {
  const { name, attributes } = element;
  switch (name) {
    case "properties":
      return { properties: children(element, "property").map((property) => convertProperty(property, depth + 1)) };
    case "image":
      return {
        image: attributes.source ?? toDataUrl(element),
        imagewidth: attributes.width,
        imageheight: attributes.height,
        transparentcolor: attributes.trans,
      };
    case "data":
      return convertData(element);
    case "animation":
      return { animation: children(element, "frame").map((frame) => frame.attributes) };
    case "polygon":
    case "polyline":
      return {
        [name]: (attributes.points?.match(/\S+/g) ?? []).map((pair) => pair.split(",")).map(([x, y]) => ({ x, y })),
      };
    case "text":
      return { text: { text: element.text } };
    case "tileoffset":
    case "grid":
      return { [name]: attributes };
    case "ellipse":
    case "capsule":
    case "point":
      return { [name]: true };
    default:
      return {};
  }
}

/** An image may be embedded. */
function toDataUrl(image: XmlElement): string | undefined {
  const [data] = children(image, "data");
  return data && `data:image/${image.attributes.format ?? "png"};base64,${data.text.replace(/\s+/g, "")}`;
}

function convertProperty(element: XmlElement, depth: number): Fields {
  checkLimit(depth, MAX_DEPTH, "levels of nesting");
  const { name, type, value = element.text } = element.attributes;
  const inner = (parent: XmlElement | undefined): Fields[] =>
    children(parent).map((child) => convertProperty(child, depth + 1));
  if (type === "list") return { name, type, value: inner(element) };
  return { name, type, value: type === "class" ? inner(children(element, "properties")[0]) : value };
}

function convertData(element: XmlElement): Fields {
  const { encoding, compression } = element.attributes;
  const read = (holder: XmlElement): unknown =>
    encoding ? holder.text : children(holder, "tile").map(({ attributes }) => attributes.gid ?? 0);
  const chunks = children(element, "chunk").map((chunk) => ({ ...chunk.attributes, data: read(chunk) }));
  return chunks.length > 0 ? { encoding, compression, chunks } : { encoding, compression, data: read(element) };
}
