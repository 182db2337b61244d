// Where the page's calls go on the static site: to WebAssembly in workers.
// make site puts this file in the place of the page's own home.js.

export const opensCheckpoints = true;

// Not compileStreaming, which needs a file server that knows the type of .wasm.
async function compile() {
  const response = await fetch("solver.wasm");
  if (!response.ok) throw new Error(`solver.wasm did not load: status ${response.status}`);
  return WebAssembly.compile(await response.arrayBuffer());
}

const compiled = compile();

// A call has a worker to itself, so a text can be read during a solve, and stopping is ending the worker.
const idle = [];

// call returns the answer, or throws an error that a user can read. The checkpoint is a file's bytes.
export async function call(name, request, { signal, checkpoint } = {}) {
  const solver = await compiled;
  signal?.throwIfAborted();
  const worker = idle.pop() ?? new Worker("worker.js");
  const { promise, resolve } = Promise.withResolvers();
  const stop = () => resolve({ spent: true });
  signal?.addEventListener("abort", stop);
  worker.onmessage = ({ data }) => resolve(data);
  worker.onerror = () => resolve({ error: "the solver did not start: is the site still there?", spent: true });
  worker.postMessage({ solver, name, request: JSON.stringify(request ?? {}), checkpoint });

  const { response, error, spent } = await promise;
  signal?.removeEventListener("abort", stop);
  if (spent) worker.terminate();
  else idle.push(worker);
  signal?.throwIfAborted();
  if (error) throw new Error(error);
  return JSON.parse(response);
}
