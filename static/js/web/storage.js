// The phone's storage, or this page's memory where that is blocked or full.
const memory = new Map();

export function read(key) {
  try {
    return JSON.parse(memory.get(key) ?? localStorage.getItem(key));
  } catch {
    return null;
  }
}

/** Null removes it. */
export function write(key, value) {
  const text = JSON.stringify(value);
  try {
    if (value === null) localStorage.removeItem(key);
    else localStorage.setItem(key, text);
    memory.delete(key);
  } catch {
    memory.set(key, text);
  }
}

/** Whether there is something under this key that will be gone with the page. */
export const isOnlyInMemory = (key) => (memory.get(key) ?? "null") !== "null";

// crypto.randomUUID needs HTTPS.
export const newId = () =>
  crypto.getRandomValues(new Uint32Array(2)).reduce((id, part) => id + part.toString(36), "");
