// Keeps a worker ready for one assignment, and ends it if it is stopped or falls silent.

const SILENCE_MS = 10_000;
const STUCK = `Your program is stuck in one long operation, such as a sum over a huge range. A browser
  cannot tell where, so no score was given. Run python check.py, which can.`.replace(/\s+/g, " ");

export class Runner {
  #worker;
  #assignment;
  #waiting = []; // for the worker's results, in order
  #silence;

  /** As the work goes on, it calls `progress(text, share)`, and `early(text)` with a time-out. */
  constructor(progress, early) {
    Object.assign(this, { progress, early });
  }

  prepare(assignment) {
    return this.#ask(assignment, {});
  }

  check(assignment, files, task, typed) {
    return this.#ask(assignment, { files, task, typed });
  }

  /** All that is waiting gets this problem as its result. */
  stop(problem) {
    this.#worker?.terminate();
    this.#worker = null;
    clearInterval(this.#silence);
    for (const resolve of this.#waiting.splice(0)) resolve({ problem });
  }

  #ask(assignment, job) {
    if (this.#assignment !== assignment) this.stop("");
    if (!this.#worker) this.#start(assignment);
    this.#worker.postMessage({ assignment, ...job });
    return new Promise((resolve) => this.#waiting.push(resolve));
  }

  #start(assignment) {
    const broken = (why) =>
      this.stop(`The checks could not run in this browser (${why}). That is no fault of your
        program's. Try again, or run python check.py.`.replace(/\s+/g, " "));
    let quietMs = -Infinity; // which counts only once the checks have begun
    this.#assignment = assignment;
    this.#worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
    this.#worker.onerror = (event) => broken(event.message ?? "a file did not load");
    this.#worker.onmessage = ({ data }) => {
      if (data.isChecking || quietMs > 0) quietMs = 0;
      if (data.text) this.progress(data.text, data.share);
      if (data.early) this.early(data.early);
      if (data.broken) broken(data.broken.slice(0, 200));
      if ("result" in data) {
        quietMs = -Infinity;
        this.#waiting.shift()(data.result ?? {});
      }
    };
    // Counted in ticks, so that a device which has slept does not seem stuck.
    this.#silence = setInterval(() => (quietMs += 1000) > SILENCE_MS && this.stop(STUCK), 1000);
  }
}
