// The pages work without this script. With it, choosing a cluster or a setting changes the page in
// place, so that the focus and the scroll position stay where they were, and an upload shows that it
// is at work.

const find = (id) => document.getElementById(id);
let shown = location.search;
let loading;

async function pageOf(reply) {
  return new DOMParser().parseFromString(await reply.text(), "text/html");
}

async function show(address, { remember }) {
  loading?.abort();
  const { signal } = (loading = new AbortController());
  document.body.ariaBusy = "true";
  try {
    const reply = await fetch(address, { signal });
    const page = await pageOf(reply);
    if (!page.getElementById("content")) throw new Error("A proxy answered in our place.");
    if (remember && address !== location.href) history.pushState(null, "", address);
    shown = location.search;
    replaceWith(page);
  } catch {
    if (!signal.aborted) location.assign(address);
  }
}

function replaceWith(page) {
  const focused = document.activeElement.id;
  const { scrollTop = 0, scrollLeft = 0 } = find("tree") ?? {};
  document.title = page.title;
  document.body.replaceWith(page.body);
  find("tree")?.scrollTo(scrollLeft, scrollTop);
  (find(focused) ?? document.querySelector("#tree [aria-current]"))?.focus({ preventScroll: true });
  if (find("results")?.getBoundingClientRect().top < 0) find("results").scrollIntoView();
  revealChosen();
}

// On a phone, the tree is a row that scrolls sideways.
function revealChosen() {
  const chosen = document.querySelector("#tree [aria-current]")?.getBoundingClientRect();
  if (chosen) find("tree").scrollBy(chosen.left + chosen.width / 2 - innerWidth / 2, 0);
}

async function upload(form) {
  const button = form.querySelector("button");
  form.querySelector(".notice")?.remove();
  form.ariaBusy = button.disabled = true;
  try {
    const reply = await fetch(form.action, { method: "POST", body: new FormData(form) });
    if (reply.ok) await download(reply);
    else form.append((await pageOf(reply)).querySelector(".notice").cloneNode(true));
  } catch {
    form.submit(); // The browser then shows what went wrong.
  } finally {
    form.ariaBusy = button.disabled = false;
  }
}

async function download(reply) {
  const link = document.createElement("a");
  link.download = decodeURIComponent(reply.headers.get("Content-Disposition").split("''")[1]);
  link.href = URL.createObjectURL(await reply.blob());
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

function showFile(input) {
  const [file] = input.files;
  const name = input.labels[0].querySelector("bdi");
  name.dataset.prompt ??= name.textContent;
  name.textContent = file?.name ?? name.dataset.prompt;
  input.setCustomValidity(file?.size > input.dataset.limit ? input.dataset.tooLarge : "");
  if (file) input.reportValidity();
}

document.addEventListener("click", (event) => {
  const link = event.target.closest("a[data-in-place]");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
  event.preventDefault();
  show(link.href, { remember: true });
});

document.addEventListener("change", ({ target }) => {
  if (target.type === "file") showFile(target);
  else if (target.closest(".options") && (target.id === "source" || find("query").value)) {
    const state = new URLSearchParams(new FormData(target.form));
    show(`${target.form.action}?${state}`, { remember: true });
  }
});

document.addEventListener("keydown", (event) => {
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) find("paste")?.requestSubmit();
});

document.addEventListener("submit", (event) => {
  loading?.abort();
  if (event.target.matches(".upload")) {
    event.preventDefault();
    upload(event.target);
  } else document.body.ariaBusy = "true";
});

addEventListener("pageshow", () => (document.body.ariaBusy = null));
addEventListener("popstate", () => {
  if (location.search !== shown) show(location.href, { remember: false });
});
revealChosen();
