// Shows the last seen sheet when a page cannot be loaded. sheets.js does the keeping.
// Only page loads and styles pass through here: taps and polls go straight to the network.
const SCOPE = self.registration.scope;
const FRAME = `${SCOPE}offline`;
const PATIENCE_MS = 8000;
const PROXY_FAILURES = [502, 504];

self.addEventListener("install", () => self.skipWaiting());
self.addEventListener("activate", (event) => event.waitUntil(self.clients.claim()));

self.addEventListener("fetch", (event) => {
  const { request } = event;
  if (request.method !== "GET") return;
  if (request.mode === "navigate") event.respondWith(page(request));
  // A style's address changes with its content, so a kept one is never stale.
  else if (request.destination === "style") event.respondWith(style(request));
});

async function style(request) {
  return (await caches.match(request, { ignoreVary: true }).catch(() => null)) ?? fetch(request);
}

async function page(request) {
  const answer = fetch(request);
  // Weak Wi-Fi hangs instead of failing. Only a game's own pages are sure to be quick.
  const slow = new Promise((resolve) => setTimeout(resolve, PATIENCE_MS));
  const quick = request.url === SCOPE || /\/games\/\d+(\/sheet)?$/.test(request.url);
  const response = await Promise.race(quick ? [answer, slow] : [answer]).catch(() => null);
  if (response && !PROXY_FAILURES.includes(response.status)) return response;
  return (await lastSeen(request.url)) ?? answer;
}

// Each game has a cache, named by its address. Prefer this game's, then this club's, then any.
async function lastSeen(url) {
  const names = (await caches.keys()).filter((name) => name.startsWith(`${SCOPE}clubs/`));
  const game = url.match(/^.*\/games\/\d+/)?.[0];
  const club = url.match(/^.*\/clubs\/\d+\//)?.[0] ?? SCOPE;
  const wanted = names.filter((name) => (game ? name === game : name.startsWith(club)));
  const sheets = await Promise.all(wanted.map((name) => caches.match(name, { cacheName: name })));
  const [latest] = sheets.filter(Boolean).sort((a, b) => seenAt(b) - seenAt(a));
  return latest ?? caches.match(FRAME, { cacheName: FRAME });
}

function seenAt(sheet) {
  return Number(sheet.headers.get("Seen-At"));
}
