// The worker of one Player. Its first message brings the model, and each later one a request.

import { Library } from "./library.js";

/** @type {any} */
const port = globalThis.process?.getBuiltinModule?.("node:worker_threads").parentPort ?? self;

/** @type {Promise<any>} */
let loaded;

port.onmessage = async (/** @type {MessageEvent} */ { data: { module, model, call, values } }) => {
  if (module) {
    loaded = Library.start(module).then((library) => {
      library.load(model);
      return library;
    });
    // The requests report a bad model.
    return loaded.catch(() => {});
  }
  try {
    const library = await loaded;
    port.postMessage({ value: call && library[call](...values) });
  } catch (error) {
    port.postMessage({ error: /** @type {Error} */ (error).message });
  }
};
