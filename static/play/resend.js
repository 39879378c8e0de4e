// Sends a form until the server answers, so that a lost signal loses nothing that was typed.
const TIMEOUT_MS = 4000, RETRY_MS = 1000;
const main = document.querySelector("main"), unsaved = document.getElementById("unsaved");
let pending = null;

function settle() {
  pending = null;
  unsaved.hidden = true;
  main.removeAttribute("aria-busy");
}

function showAnswer(html) {
  const page = new DOMParser().parseFromString(html, "text/html");
  main.replaceChildren(...page.querySelector("main").childNodes);
  settle();
  scrollTo(0, 0);
  Object.assign(main, { tabIndex: -1 }).focus({ preventScroll: true });
}

async function send(body) {
  if (pending !== body) return;
  const abort = new AbortController();
  setTimeout(() => abort.abort(), TIMEOUT_MS);
  try {
    const headers = { "HX-Request": "true" };
    const response = await fetch(location.href, { method: "POST", body, headers, signal: abort.signal, keepalive: true });
    const html = await response.text(), next = response.headers.get("HX-Redirect");
    if (pending !== body) return;
    // Replaced, so that Back does not lead to a form that is spent.
    if (next) return location.replace(next);
    if (response.status < 500) return showAnswer(html);
  } catch {
    // No answer, or one that was not the app's.
  }
  if (pending !== body) return;
  unsaved.hidden = false;
  setTimeout(() => send(body), RETRY_MS);
}

main.addEventListener("submit", (event) => {
  const { target: form, submitter } = event;
  if (!submitter) return;
  event.preventDefault();
  if (pending) return;
  main.setAttribute("aria-busy", "true");
  send((pending = new URLSearchParams([...new FormData(form), [submitter.name, submitter.value]])));
});
unsaved.querySelector("button").addEventListener("click", settle);
