// Calls to the server.

let latest = new AbortController();

// cancel drops the call in progress, which also stops the server's work on it.
export function cancel() {
  latest.abort();
  latest = new AbortController();
}

// call returns an endpoint's answer, or throws an error that a user can read.
// It cancels the call before it, so a late answer never overwrites a newer one.
export async function call(name, request) {
  cancel();
  const { signal } = latest;
  const post = request && { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(request) };
  let response, answer;
  try {
    response = await fetch(`api/${name}`, { signal, ...post });
    answer = await response.json();
  } catch {
    signal.throwIfAborted();
    throw new Error("the server does not answer: is the command serve still running?");
  }
  signal.throwIfAborted();
  if (!response.ok) throw new Error(answer.error);
  return answer;
}

export const wasCancelled = (error) => error.name === "AbortError";
