// The process that measureFresh starts: one variant in, one result out.
import { once } from "node:events";

const [moduleUrl, name] = process.argv.slice(2);
const [{ variant }] = await once(process, "message");
const measure = (await import(moduleUrl))[name];
if (!measure) throw new Error(`${moduleUrl} must export ${name}.`);
process.send?.(await measure(variant), () => process.exit());
