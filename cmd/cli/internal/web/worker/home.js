// Where the page's calls go on the static site: to WebAssembly in workers.
// make site puts this file in the place of the page's own home.js.

export const opensCheckpoints = true;

async function download(name) {
  try {
    const response = await fetch(name);
    if (!response.ok) throw new Error(`status ${response.status}`);
    return await response.arrayBuffer();
  } catch (error) {
    const why = error instanceof TypeError ? "the connection broke" : error.message;
    throw new Error(`the download of ${name} failed (${why}): reload the page`);
  }
}

// All that a worker needs is kept in memory, so that one can start after the site has gone.
// Not compileStreaming, which needs a file server that knows the type of .wasm.
async function load() {
  const [wasm, ...scripts] = await Promise.all(["solver.wasm", "wasm_exec.js", "worker.js"].map(download));
  const solver = await WebAssembly.compile(wasm).catch(() => {
    throw new Error("solver.wasm is cut short or damaged, or this browser cannot run it: reload the page");
  });
  return { solver, script: URL.createObjectURL(new Blob(scripts, { type: "text/javascript" })) };
}

const loaded = load();

// A call has a worker to itself, so a text can be read during a solve, and stopping is ending the worker.
const idle = [];

// call returns the answer, or throws an error that a user can read. The checkpoint is a file's bytes.
export async function call(name, request, { signal, checkpoint } = {}) {
  const { solver, script } = await loaded;
  signal?.throwIfAborted();
  const worker = idle.pop() ?? new Worker(script);
  const { promise, resolve } = Promise.withResolvers();
  const stop = () => resolve({ spent: true });
  signal?.addEventListener("abort", stop);
  worker.onmessage = ({ data }) => resolve(data);
  worker.onerror = () => resolve({ error: "the solver did not start: reload the page", spent: true });
  worker.postMessage({ solver, name, request: JSON.stringify(request ?? {}), checkpoint });

  const { response, error, spent } = await promise;
  signal?.removeEventListener("abort", stop);
  if (spent) worker.terminate();
  else idle.push(worker);
  signal?.throwIfAborted();
  if (error) throw new Error(error);
  return JSON.parse(response);
}
