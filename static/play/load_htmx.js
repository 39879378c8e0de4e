// A script tag for a CDN that hangs would hold up the page. So fetch htmx where that can be
// given up on, and add it, from the cache, only after `load`: it does not start if added sooner.
const { content: src, dataset: { integrity } } = document.querySelector("[name=htmx-source]");

async function load() {
  try {
    const response = await fetch(src, { integrity, signal: AbortSignal.timeout(8000) });
    if (!response.ok) return;
    await response.blob();
    const script = document.createElement("script");
    document.head.append(Object.assign(script, { integrity, crossOrigin: "anonymous", src }));
  } catch {
    // Taps work without it.
  }
}

if (document.readyState === "complete") load();
else addEventListener("load", load);
