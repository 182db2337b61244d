// Texts that outlast the page, as far as the browser allows.

// A browser that keeps no data for sites throws at the mere mention of a storage, and a full one at a write.
function storage(kind) {
  function attempt(method, name, value) {
    try {
      return window[kind][method](`sudokugnn.${name}`, value);
    } catch {
      return null;
    }
  }
  return { load: (name) => attempt("getItem", name), save: (name, value) => attempt("setItem", name, value) };
}

export const browserStorage = storage("localStorage");
export const tabStorage = storage("sessionStorage");
