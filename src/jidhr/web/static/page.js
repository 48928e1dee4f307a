// The pages work without this script. With it, a link or a setting changes the page in place, so
// that the focus, the scroll position and what was typed stay as they were.

export const find = (id) => document.getElementById(id);

let shown = location.search;
let loading;

export async function pageOf(reply) {
  return new DOMParser().parseFromString(await reply.text(), "text/html");
}

// Return a function that moves the focus to the control that took the place of the focused one.
export function focusKeeper() {
  const { id, name, value } = document.activeElement;
  return () => {
    const twin = [...document.getElementsByName(name || "")].find((each) => each.value === value);
    const heir = find(id) ?? twin;
    heir?.focus({ preventScroll: true });
    return heir;
  };
}

async function show(address, { isReturning = false, toResults = false } = {}) {
  loading?.abort();
  const { signal } = (loading = new AbortController());
  document.body.ariaBusy = "true";
  try {
    const page = await pageOf(await fetch(address, { signal }));
    if (!page.getElementById("content")) throw new Error("A proxy answered in our place.");
    if (!isReturning && new URL(address, location).href !== location.href) {
      history.replaceState({ scrollY }, "");
      history.pushState(null, "", address);
    }
    shown = location.search;
    replaceWith(page, { keepsTyped: !isReturning });
    if (isReturning && history.state) scrollTo(0, history.state.scrollY);
    if (toResults && find("results")?.getBoundingClientRect().top < 0) find("results").scrollIntoView();
  } catch {
    if (!signal.aborted) location.assign(address);
  }
}

function replaceWith(page, { keepsTyped }) {
  const refocus = focusKeeper();
  const { scrollTop = 0, scrollLeft = 0 } = document.querySelector(".side") ?? {};
  const typed = [...document.querySelectorAll("#query, #name, #paste textarea")].filter(
    (box) => keepsTyped && (box.value !== box.defaultValue || box.matches("textarea")),
  );
  const wereFiltersOpen = find("filters")?.open;
  document.title = page.title;
  document.body.replaceWith(page.body);
  for (const { name, value } of typed) {
    const [box] = document.getElementsByName(name);
    if (box) box.value = value;
  }
  document.querySelector(".side")?.scrollTo(scrollLeft, scrollTop);
  settle();
  if (wereFiltersOpen && find("filters")) find("filters").open = true;
  if (!refocus()) find("results")?.focus({ preventScroll: true });
}

// On a phone the tree is a row that scrolls sideways, and the filters start folded.
function settle() {
  const chosen = document.querySelector("#tree [aria-current]")?.getBoundingClientRect();
  if (chosen) find("tree").scrollBy(chosen.left + chosen.width / 2 - innerWidth / 2, 0);
  if (matchMedia("(max-width: 52rem)").matches) find("filters")?.toggleAttribute("open", false);
  if (find("share")) history.replaceState(history.state, "", find("share").href);
  shown = location.search;
}

function addressOf(form) {
  const isNeeded = ([name, value]) => value || form.id !== "search" || name === "q";
  return `${form.action}?${new URLSearchParams([...new FormData(form)].filter(isNeeded))}`;
}

async function share(link) {
  await navigator.clipboard.writeText(link.href);
  link.textContent = link.dataset.copied;
}

async function run(button) {
  const { call, body } = button.dataset;
  const post = { method: "POST", headers: { "Content-Type": "application/json" }, body };
  const reply = await fetch(call, body ? post : {});
  const answer = button.nextElementSibling;
  answer.textContent = JSON.stringify(await reply.json(), null, 2);
  answer.hidden = false;
}

document.addEventListener("click", (event) => {
  const target = event.target.closest("a[data-in-place], #share, [data-call]");
  if (!target || event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
  if (target.id === "share" && !navigator.clipboard) return;
  event.preventDefault();
  if (target.id === "share") share(target);
  else if (target.dataset.call) run(target);
  else show(target.href, { toResults: true });
});

document.addEventListener("change", ({ target }) => {
  if (!target.form?.matches("[data-live]") || !target.matches("select, [type=checkbox]")) return;
  const isIdle = target.form.id === "search" && target.id !== "source" && !target.form.checkValidity();
  if (!isIdle) show(addressOf(target.form), { toResults: true });
});

document.addEventListener("keydown", (event) => {
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) find("paste")?.requestSubmit();
});

document.addEventListener("submit", (event) => {
  loading?.abort();
  if (event.submitter?.id === "apply") {
    event.preventDefault();
    show(addressOf(event.target), { toResults: true });
  } else if (!event.target.matches(".tools, #table")) document.body.ariaBusy = "true";
});

// After Back, a browser would show what was typed last over the results of what was typed first.
addEventListener("pageshow", ({ persisted }) => {
  document.body.ariaBusy = null;
  if (persisted) find("search")?.reset();
});
addEventListener("popstate", () => {
  if (location.search !== shown) show(location.href, { isReturning: true });
});
settle();
