// The page's address, and whether the server still has this page.

const { build } = document.documentElement.dataset;

export function fragment() {
  return new URLSearchParams(location.hash.slice(1));
}

export function set_fragment(text) {
  const bare = text.replace(/=(?=&|$)/g, "");
  history.replaceState(null, "", bare ? `#${bare}` : location.pathname);
}

export async function reload_if_upgraded() {
  try {
    const response = await fetch(location.pathname, { cache: "no-store" });
    const served = (await response.text()).match(/data-build="([^"]+)"/)?.[1];
    if (response.ok && served && served !== build) location.reload();
  } catch {
    // The server is down, and is asked again when it is back.
  }
}

// Opening another link to the same server in this tab changes only the fragment.
addEventListener("hashchange", () => location.reload());
