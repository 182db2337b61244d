// The puzzle in the page's address. It sits after the #, so changing it loads nothing.

export function readLink() {
  return Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
}

// linkTo leaves out the fields that are empty.
export function linkTo(fields) {
  const url = new URL(location.href);
  url.hash = new URLSearchParams(Object.entries(fields).filter(([, value]) => value));
  return url.href;
}

// Safari throws if the address changes too often, as it would while a key is held down.
const settleTime = 300;
let pending;

export function showLink(link) {
  clearTimeout(pending);
  pending = setTimeout(() => history.replaceState(null, "", link), settleTime);
}

// copyLink reports whether it could: browsers allow it only on localhost and over HTTPS.
export async function copyLink(link) {
  try {
    await navigator.clipboard.writeText(link);
    return true;
  } catch {
    return false;
  }
}
