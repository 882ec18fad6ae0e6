// Asks the service worker, where there can be one, to keep pages for when there is no signal.
const workers = navigator.serviceWorker;

export async function keep(addresses) {
  const { active } = (await workers?.ready) ?? {};
  active?.postMessage(addresses.map((address) => new URL(address, location.href).href));
}

const wanted = document.querySelector("meta[name=keep]");
if (workers && wanted) {
  // A browser may refuse, as in private browsing. The site works without it.
  workers.register("/worker.js").then(
    () => keep(wanted.content.split(" ")),
    () => {},
  );
}
