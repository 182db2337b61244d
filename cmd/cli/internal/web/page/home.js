// Where the page's calls go under serve: to the server. The static site has another home.js.

// The server's model is the one that it was started with.
export const opensCheckpoints = false;

// call returns the answer, or throws an error that a user can read. An abort also stops the server's work.
// An error that isOutage says nothing about the request.
export async function call(name, request, { signal } = {}) {
  const post = request && { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(request) };
  let response, answer;
  try {
    response = await fetch(`api/${name}`, { signal, ...post });
    answer = await response.json();
  } catch {
    signal?.throwIfAborted();
    throw Object.assign(new Error("the server does not answer: is it still running?"), { isOutage: true });
  }
  signal?.throwIfAborted();
  if (!response.ok) throw Object.assign(new Error(answer.error), { isOutage: response.status === 503 && name === "describe" });
  return answer;
}
