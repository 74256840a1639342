// What differs between a browser and Node. Bundlers do not see Node's modules this way.

const files = globalThis.process?.getBuiltinModule?.("node:fs/promises");
const threads = globalThis.process?.getBuiltinModule?.("node:worker_threads");

/**
 * @typedef {object} Thread
 * @property {(message: unknown) => void} postMessage
 * @property {() => void} terminate
 * @property {() => void} [ref] Makes it keep Node running.
 * @property {() => void} [unref]
 */

/** @param {URL | string} source A URL, or in Node a path. */
export async function read(source) {
  if (files && !/^https?:/.test(String(source))) return files.readFile(source);
  const response = await fetch(source);
  if (!response.ok) throw new Error(`cannot fetch ${source}: HTTP status ${response.status}`);
  return response.arrayBuffer();
}

export const module = await WebAssembly.compile(
  await read(new URL("../dist/outflank.wasm", import.meta.url)),
);

/**
 * Starts worker.js.
 * @param {(message: any) => void} onMessage
 * @param {(error: Error) => void} onError
 * @returns {Thread}
 */
export function startWorker(onMessage, onError) {
  if (threads) {
    // A worker refuses some of its parent's flags, such as --input-type.
    const worker = new threads.Worker(new URL(import.meta.resolve("./worker.js")), {
      execArgv: [],
    });
    return worker.on("message", onMessage).on("error", onError);
  }
  const worker = webWorker();
  worker.onmessage = (event) => onMessage(event.data);
  worker.onerror = (event) => onError(new Error(event.message ?? "cannot load Outflank's worker"));
  return worker;
}

function webWorker() {
  const { protocol, origin } = new URL(import.meta.url);
  if (!protocol.startsWith("http") || origin === location.origin) {
    // Bundlers look for exactly this expression.
    return new Worker(new URL("./worker.js", import.meta.url), { type: "module" });
  }
  // From a CDN. A worker must be of the page's origin, but may import from another.
  const script = `import ${JSON.stringify(import.meta.resolve("./worker.js"))};`;
  const url = URL.createObjectURL(new Blob([script], { type: "text/javascript" }));
  return new Worker(url, { type: "module" });
}
