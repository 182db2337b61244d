// A thread that runs the solver. Each message is a call, and brings the compiled solver along.
// home.js puts wasm_exec.js before this.

let started;

async function start(solver) {
  const go = new Go();
  go.exit = () => postMessage({ error: "the solver has crashed, perhaps for lack of memory", spent: true });
  go.run(await WebAssembly.instantiate(solver, go.importObject)); // defines answer
}

onmessage = async ({ data }) => {
  try {
    await (started ??= start(data.solver));
    answer(data);
  } catch (error) {
    postMessage({ error: `the solver has failed: ${error.message}`, spent: true });
  }
};
