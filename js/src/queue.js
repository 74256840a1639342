/** @import { Thread } from "./host.js" */
/** @typedef {{ call?: "choose" | "hints", values?: unknown[] }} Request */
/** @typedef {{ request: Request, resolve(value: any): void, reject(error: unknown): void }} Job */

import { module, startWorker } from "./host.js";

/**
 * Gives a worker one request at a time.
 *
 * A worker reads no message while it searches, and most pages may not share memory with it. So a
 * search is cancelled by ending its worker, and the next request starts another.
 */
export class WorkerQueue {
  #model;
  /** @type {Job[]} The first is under way. */
  #jobs = [];
  /** @type {Thread | undefined} */
  #worker;

  /** @param {Uint8Array} model */
  constructor(model) {
    this.#model = model;
  }

  /**
   * @param {Request} request Without a call, it only waits for the model to load.
   * @param {AbortSignal} [signal]
   * @returns {Promise<any>}
   */
  async ask(request, signal) {
    signal?.throwIfAborted();
    let abort = () => {};
    return new Promise((resolve, reject) => {
      const job = { request, resolve, reject };
      abort = () => this.#cancel(job, signal?.reason);
      signal?.addEventListener("abort", abort);
      if (this.#jobs.push(job) === 1) this.#next();
    }).finally(() => signal?.removeEventListener("abort", abort));
  }

  /** @param {unknown} reason */
  cancelAll(reason) {
    for (const job of this.#jobs.splice(0)) job.reject(reason);
    this.#endWorker();
  }

  /**
   * @param {Job} job
   * @param {unknown} reason
   */
  #cancel(job, reason) {
    const wasUnderWay = job === this.#jobs[0];
    this.#jobs = this.#jobs.filter((other) => other !== job);
    job.reject(reason);
    if (wasUnderWay) {
      this.#endWorker();
      this.#next();
    }
  }

  #next() {
    if (this.#jobs.length === 0) return this.#worker?.unref?.();
    try {
      this.#worker ??= this.#startWorker();
      this.#worker.ref?.();
      this.#worker.postMessage(this.#jobs[0].request);
    } catch (error) {
      this.cancelAll(error);
    }
  }

  #startWorker() {
    /** @type {Thread} */
    const worker = startWorker(
      ({ value, error }) => {
        if (worker !== this.#worker) return;
        const job = this.#jobs.shift();
        if (error === undefined) job?.resolve(value);
        else job?.reject(new Error(error));
        this.#next();
      },
      (error) => worker === this.#worker && this.cancelAll(error),
    );
    worker.postMessage({ module, model: this.#model });
    return worker;
  }

  #endWorker() {
    this.#worker?.terminate();
    this.#worker = undefined;
  }
}
