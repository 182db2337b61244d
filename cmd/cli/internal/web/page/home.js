// Where the page's calls go under serve: to the server. The static site has another home.js.

// The server's model is the one that it was started with.
export const opensCheckpoints = false;

// call returns the answer, or throws an error that a user can read. An abort also stops the server's work.
export async function call(name, request, { signal } = {}) {
  const post = request && { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(request) };
  let response, answer;
  try {
    response = await fetch(`api/${name}`, { signal, ...post });
    answer = await response.json();
  } catch {
    signal?.throwIfAborted();
    throw new Error("the server does not answer: is the command serve still running?");
  }
  signal?.throwIfAborted();
  if (!response.ok) throw new Error(answer.error);
  return answer;
}
