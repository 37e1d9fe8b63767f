// Reads a Chrome trace with the parser of Chrome's DevTools, and prints what it recovered as JSON.
// Usage: node devtools.mjs FOLDER_WITH_NODE_MODULES TRACE
import { pathToFileURL } from "node:url";

const [folder, trace] = process.argv.slice(2);
const engine = await import(
  pathToFileURL(`${folder}/node_modules/@paulirish/trace_engine/analyze-trace.mjs`));
const { data } = (await engine.analyzeTrace(trace)).parsedTrace;

const slices = [...data.Renderer.entryToNode]
  .filter(([event]) => event.ph === "X")
  .map(([event, node]) => ({ ...event, parent: node.parent?.entry.args.id ?? null }));
console.log(JSON.stringify({ slices, flows: data.Flows.flows }));
