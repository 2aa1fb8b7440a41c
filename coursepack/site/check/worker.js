// Runs one assignment's checks. The grader is one Pyodide, and the student's code runs in another.
// They talk in lines of JSON, as the two processes of check.py do.

import { loadPyodide } from "./pyodide/pyodide.js";
import createPyodideModule from "./pyodide/pyodide.asm.js";

const MEMORY_BYTES = 256 * 2 ** 20;
const SIGTERM = 15;
const BEAT_MS = 500; // how often the page is told that all is well
const LONGEST_GAP_MS = 250; // more between two looks at the clock is a device that slept
// Seconds that LOOP takes under check.py on the benchmark's machine. Limits are stretched to match.
const LOOP = "for n in range(100_000): {n: [n % 7, str(n)]}.get(n)";
const LOOP_SECONDS = 0.022;
const FOLDER = "/submission";

const here = (path) => new URL(path, import.meta.url).href;
const say = (text, share) => postMessage({ text, share });
let slowness = 1;
let probesMs = 0; // of the clock, spent in the student's code
let lastBeat = 0;

function beat() {
  if (performance.now() - lastBeat < BEAT_MS) return;
  lastBeat = performance.now();
  postMessage({});
}

// With this, malloc fails at the limit and Python raises MemoryError, as it does when graded.
const grow = WebAssembly.Memory.prototype.grow;
WebAssembly.Memory.prototype.grow = function (pages) {
  if (this.buffer.byteLength + pages * 65536 > MEMORY_BYTES) throw new RangeError("the limit");
  return grow.call(this, pages);
};

/** Python looks at index 0 for a signal as it runs, so `poll` needs no second thread. */
function takeSignals(python, poll) {
  let looks = 0; // which come too often to read the clock for each
  const get = () => (++looks % 16 ? 0 : (poll() ?? 0));
  python.setInterruptBuffer(Object.defineProperty({}, 0, { get, set() {} }));
}

async function download(path, onBytes) {
  const response = await fetch(here(path));
  if (!response.ok) throw new Error(`${path}: ${response.status}`);
  const parts = [];
  for (let part, reader = response.body.getReader(); !(part = await reader.read()).done; ) {
    parts.push(part.value);
    onBytes(part.value.length);
  }
  return new Blob(parts);
}

/** The end of a probe's life. It is thrown through Python, which cannot catch it. */
class Killed extends Error {}

class Probe {
  #deadline = Infinity;
  #ms = 0;
  #looked = 0;
  #written = [];

  constructor(python, checks, operations) {
    const { FS, _module: module } = python;
    Object.assign(this, { FS, module });
    python.unpackArchive(checks, "zip", { extractDir: "/checks" });
    FS.mkdirTree(FOLDER);
    const device = FS.makedev(90, 0);
    FS.registerDevice(device, {
      write: (_, heap, at, size) => (this.#written.push(heap.slice(at, at + size)), size),
      close: () => this.#receive(),
    });
    FS.mkdev("/dev/worker", 0o666, device);
    python.runPython(`
      import sys
      sys.path[:] = [*filter(None, sys.path), "/checks"]
      from autograder.sandbox.probe.in_browser import note_stack, start
      answer = start(${JSON.stringify(operations)})`);
    this.#each("/", (path) => FS.chmod(path, 0o555), ["/dev", "/proc", "/tmp", FOLDER]);
    FS.chmod("/", 0o555);
    takeSignals(python, () => this.#poll());
    const inC = module.stringToNewUTF8;
    this.code = { answer: inC("answer()"), noteStack: inC("note_stack()") };
    this.fresh = { heap: module.HEAPU8.slice(), stack: module.stackSave(), open: [...FS.streams] };
  }

  /** As good as a new process, and unlike a new Pyodide it need not be waited for. */
  restart() {
    const { FS, module, fresh } = this;
    module.HEAPU8.set(fresh.heap);
    module.stackRestore(fresh.stack);
    FS.streams = [...fresh.open];
    FS.chdir(FOLDER);
    for (const top of [FOLDER, "/tmp"]) {
      this.#each(top, (path, isFolder) => (isFolder ? FS.rmdir(path) : FS.unlink(path)));
    }
    return this;
  }

  addFile(name, hex) {
    const path = `${FOLDER}/${name}`;
    this.FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    const bytes = new Uint8Array(hex.length / 2).map((_, at) => parseInt(hex.substr(2 * at, 2), 16));
    if (!name.endsWith("/")) this.FS.writeFile(path, bytes);
  }

  ask(request, seconds) {
    const started = (this.#looked = performance.now());
    [this.#ms, this.#deadline, this.#written, this.answer] = [0, seconds * 1000 * slowness, [], {}];
    try {
      this.FS.writeFile("/tmp/request", request);
      this.module._PyRun_SimpleString(this.code.answer);
    } catch (error) {
      const isOverflow = error instanceof RangeError || error.name === "InternalError";
      if (isOverflow) this.answer = { end: "stack", text: this.#stack() };
    }
    this.#poll();
    this.#deadline = Infinity;
    probesMs += performance.now() - started;
    return { end: "", text: "", status: 0, ...this.answer, seconds: this.#ms / 1000 / slowness };
  }

  #poll() {
    const now = performance.now();
    this.#ms += Math.min(now - this.#looked, LONGEST_GAP_MS);
    this.#looked = now;
    if (this.#ms <= this.#deadline) return beat();
    this.#deadline = this.#ms + LONGEST_GAP_MS; // time to say where it was
    return SIGTERM;
  }

  #receive() {
    const decoder = new TextDecoder();
    const text = this.#written.splice(0).map((part) => decoder.decode(part, { stream: true })).join("");
    const [end, status] = text.slice(0, text.indexOf("\n")).split("-");
    this.answer = { end, status, text: text.slice(text.indexOf("\n") + 1) };
    if (end !== "reply") throw new Killed();
  }

  /** Where the program was, if Python can still tell. */
  #stack() {
    try {
      this.module._PyRun_SimpleString(this.code.noteStack);
      return this.FS.readFile("/tmp/words", { encoding: "utf8" });
    } catch {
      return "";
    }
  }

  /** Calls `act` on all that is under a folder, innermost first. */
  #each(folder, act, skipped = []) {
    for (const name of this.FS.readdir(folder).filter((name) => !/^\.\.?$/.test(name))) {
      const path = `${folder.replace(/\/$/, "")}/${name}`;
      if (skipped.includes(path)) continue;
      const isFolder = this.FS.isDir(this.FS.lstat(path).mode);
      if (isFolder) this.#each(path, act, skipped);
      act(path, isFolder);
    }
  }
}

async function prepare({ zip: starter, bytes, hashSeeds }) {
  let loaded = 0;
  const count = (size) => say("Loading Python…", Math.min(1, (loaded += size) / bytes) * 0.6);
  const paths = ["pyodide/pyodide.asm.wasm", "pyodide/python_stdlib.zip", starter];
  const [wasm, library, zip] = await Promise.all(paths.map((path) => download(path, count)));
  // Compiled once for every interpreter, and whatever type the server says that the file has.
  const module = await WebAssembly.compile(await wasm.arrayBuffer());
  WebAssembly.instantiateStreaming = async (_, imports) => ({
    module,
    instance: await WebAssembly.instantiate(module, imports),
  });
  const fetchAny = fetch; // with which each would download that file again
  self.fetch = async (url) => (String(url).endsWith(".wasm") ? new Response() : fetchAny(url));
  const stdLibURL = URL.createObjectURL(library);
  const options = { indexURL: here("pyodide/"), createPyodideModule, stdLibURL, jsglobals: {} };
  const load = (env) => loadPyodide({ ...options, env, stdout() {}, stderr() {} });

  say("Starting Python…", 0.65);
  const grader = await load({});
  const probes = [];
  grader.registerJsModule("host", {
    startProbe: (hashSeed) => probes[hashSeed].restart(),
    gradersSeconds: () => (performance.now() - probesMs) / 1000 / slowness,
    slowness: () => slowness,
    sayEarly: (early) => postMessage({ early }),
    progress: (done, total, title) => postMessage({ text: `Checking: ${title}`, share: done / total, isChecking: true }),
  });
  takeSignals(grader, beat);
  say("Reading the checks…", 0.75);
  grader.unpackArchive(await zip.arrayBuffer(), "zip", { extractDir: "/starter" });
  const [top] = grader.FS.readdir("/starter").filter((name) => name[0] !== ".");
  const checks = grader.FS.readFile(`/starter/${top}/checks.pyz`);
  grader.unpackArchive(checks, "zip", { extractDir: "/checks" });
  grader.runPython("import sys; sys.path[:] = ['/checks', '/checks/packages', *filter(None, sys.path)]");
  const entry = grader.pyimport("autograder.browser");
  const operations = entry.prepare();
  const best = grader.runPython(`import timeit; min(timeit.repeat(${JSON.stringify(LOOP)}, number=1, repeat=3))`);
  slowness = Math.max(1, best / LOOP_SECONDS);
  say("Starting Python for your code…", 0.9);
  for (const seed of hashSeeds) {
    probes[seed] = new Probe(await load({ PYTHONHASHSEED: String(seed), HOME: FOLDER }), checks, operations);
  }
  grader.FS.mkdir("/upload");

  return ({ files, task, typed }) => {
    // The files are read only as they are needed, so a virtual environment among them costs nothing.
    const blobs = files.map(([name, data]) => ({ name, data }));
    grader.FS.mount(grader.FS.filesystems.WORKERFS, { blobs }, "/upload");
    try {
      const isZip = files.length === 1 && /\.zip$/i.test(files[0][0]);
      return JSON.parse(entry.check(isZip ? `/upload/${files[0][0]}` : "/upload", task, typed));
    } finally {
      grader.FS.unmount("/upload");
    }
  };
}

let ready;
onmessage = async ({ data }) => {
  try {
    const check = await (ready ??= prepare(data.assignment));
    postMessage({ result: data.files ? check(data) : null });
  } catch (error) {
    console.error(error);
    postMessage({ broken: error.message ?? JSON.stringify(error) });
  }
};
