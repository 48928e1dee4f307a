// The pages work without this script. With it, choosing a cluster or a setting changes the page in
// place, so that the focus and the scroll position stay where they were.

const find = (id) => document.getElementById(id);
let shown = location.search;
let loading;

async function show(address, { remember }) {
  loading?.abort();
  const { signal } = (loading = new AbortController());
  document.body.ariaBusy = "true";
  try {
    const reply = await fetch(address, { signal });
    const page = new DOMParser().parseFromString(await reply.text(), "text/html");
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
  const chosen = document.querySelector("#tree [aria-current]");
  (find(focused) ?? chosen)?.focus({ preventScroll: true });
  if (find("results")?.getBoundingClientRect().top < 0) find("results").scrollIntoView();
  chosen?.scrollIntoView({ block: "nearest", inline: "center" });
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

// A download leaves the page standing, and nothing says when it has arrived.
document.addEventListener("submit", ({ target }) => {
  loading?.abort();
  if (!target.matches(".upload")) document.body.ariaBusy = "true";
});

addEventListener("pageshow", () => (document.body.ariaBusy = null));
addEventListener("popstate", () => {
  if (location.search !== shown) show(location.href, { remember: false });
});
