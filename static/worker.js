// The service worker. The network always comes first, and a page that was kept stands in for it.
// A page is kept with the very files that it names, so it works whatever the site has become.
// Writes never pass through here: the outbox is in the pages' own storage.
const PAGES = "pages";
const FILES = "files";
const NO_SIGNAL = "/no-signal/";
const PATIENCE = 4000;
const MOST_PAGES = 40;
const REFRESH_AFTER = 24 * 60 * 60 * 1000;

const isAtATable = (url) => new URL(url).pathname.startsWith("/t/");

addEventListener("install", () => self.skipWaiting());
addEventListener("activate", (event) => event.waitUntil(self.clients.claim()));

let keeping = Promise.resolve();
addEventListener("message", (event) => {
  // One at a time, or tidying up could take a file from a page that is half kept.
  keeping = keeping.then(() => keepAll(event.data)).catch(() => {});
  event.waitUntil(keeping);
});

addEventListener("fetch", (event) => {
  const { request } = event;
  if (request.headers.get("Ping") === "read") event.respondWith(answerPing(request));
  else if (request.method !== "GET") return;
  else if (request.mode === "navigate") event.respondWith(loadPage(request));
  else if (request.url.includes("/static/")) event.respondWith(loadFile(request));
});

/** A Cache API that fails has kept nothing. It never fails a page. */
async function keptIn(cache, request) {
  try {
    return await (await caches.open(cache)).match(request, { ignoreVary: true });
  } catch {
    return undefined;
  }
}

/** A tunnel, a proxy or a Wi-Fi portal may answer in the server's place, but not with its mark. */
const isOurs = (response) => response?.type === "opaqueredirect" || response?.headers.has("Suanhu");

/** The address of a new hand holds its entry, which the kept page's script takes from there. */
async function keptPage(address) {
  const url = new URL(address);
  const named = (name) => url.searchParams.get(name);
  const isNewHand = url.pathname.endsWith("/hand/") && named("id");
  if (isNewHand && !named("replaces") && !named("before")) url.search = "";
  return keptIn(PAGES, url);
}

/** With something to stand in for it, a signal that has died silently is not waited for. */
function fromNetwork(request, isImpatient) {
  return new Promise((resolve) => {
    fetch(request).then(resolve, () => resolve(null));
    if (isImpatient) setTimeout(() => resolve(null), PATIENCE);
  });
}

async function answerPing(request) {
  const isThere = { status: 204, headers: { Suanhu: "1" } };
  return (await keptPage(request.url)) ? new Response(null, isThere) : fetch(request);
}

async function loadPage(request) {
  const kept = await keptPage(request.url);
  const fresh = await fromNetwork(request, Boolean(kept));
  if (fresh && (!kept || (isOurs(fresh) && fresh.status <= 500))) return fresh;
  return kept ?? (await keptPage(new URL(NO_SIGNAL, request.url))) ?? Response.error();
}

async function loadFile(request) {
  const kept = await keptIn(FILES, request);
  const isHashed = /\.[0-9a-f]{12}\./.test(request.url);
  if (kept && isHashed) return kept;
  const fresh = await fromNetwork(request, Boolean(kept));
  return (fresh?.ok ? fresh : kept) ?? fresh ?? Response.error();
}

async function keepAll(addresses) {
  for (const address of addresses) await keepPage(address);
  await tidyUp();
}

async function keepPage(address) {
  const pages = await caches.open(PAGES);
  const kept = await pages.match(address);
  const age = Date.now() - Number(kept?.headers.get("Kept-At") ?? 0);
  if (!isAtATable(address) && age < REFRESH_AFTER) return;
  const response = await fetch(address);
  if (!isOurs(response)) return;
  // A table that is gone, or closed to new hands.
  if (response.status === 404 || response.redirected) return pages.delete(address);
  const policy = response.headers.get("Content-Security-Policy");
  if (!response.ok || !policy) return;
  const html = await response.text();
  await keepFiles(html);
  const headers = {
    "Content-Type": response.headers.get("Content-Type"),
    "Content-Security-Policy": policy,
    "Referrer-Policy": "same-origin",
    "Kept-At": Date.now(),
  };
  await pages.put(address, new Response(html, { headers }));
}

const filesIn = (html) =>
  [...html.matchAll(/"(\/static\/[\w./-]+\.(?:js|css|svg))/g)].map(
    ([, path]) => new URL(path, location.href).href,
  );

async function keepFiles(html) {
  const files = await caches.open(FILES);
  for (const address of new Set(filesIn(html))) {
    if (!(await files.match(address, { ignoreVary: true }))) await files.add(address);
  }
}

/** The oldest tables go first, and then every file that no kept page needs. */
async function tidyUp() {
  const [pages, files] = await Promise.all([caches.open(PAGES), caches.open(FILES)]);
  const atTables = (await pages.keys()).filter(({ url }) => isAtATable(url));
  for (const request of atTables.slice(0, -MOST_PAGES)) await pages.delete(request);
  const needed = new Set();
  for (const request of await pages.keys()) {
    for (const file of filesIn(await (await pages.match(request)).text())) needed.add(file);
  }
  for (const request of await files.keys()) {
    if (!needed.has(request.url)) await files.delete(request);
  }
}
