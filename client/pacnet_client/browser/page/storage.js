// A browser may refuse storage altogether, or run out of it.

const PREFIX = "pacnet.";

export function read_stored(key, thisTabOnly) {
  try {
    return (thisTabOnly ? sessionStorage : localStorage).getItem(PREFIX + key) ?? "";
  } catch {
    return "";
  }
}

export function store(key, value, thisTabOnly) {
  try {
    (thisTabOnly ? sessionStorage : localStorage).setItem(PREFIX + key, value);
    return true;
  } catch {
    return false;
  }
}
