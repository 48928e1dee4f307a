// Uploads and long work. A table to label is never stored, so each preview sends it again.

import { find, focusKeeper, pageOf } from "./page.js";

const pause = (milliseconds) => new Promise((wake) => setTimeout(wake, milliseconds));
let sending;

// Show the chosen files' names, and say whether they are within the limit.
function accept(input) {
  const files = [...input.files];
  const name = input.labels[0].querySelector("bdi");
  name.dataset.prompt ??= name.textContent;
  name.textContent = files.slice(0, 3).map((file) => file.name).join(" · ") || name.dataset.prompt;
  const size = files.reduce((sum, file) => sum + file.size, 0);
  input.setCustomValidity(size > input.dataset.limit ? input.dataset.tooLarge : "");
  return files.length > 0 && input.reportValidity();
}

function notify(form, text, role) {
  const notice = Object.assign(document.createElement("p"), { textContent: text, role });
  notice.className = role === "alert" ? "notice failure" : "notice quiet";
  form.append(notice);
}

async function send(form, address, body, use) {
  sending?.abort();
  const own = (sending = new AbortController());
  const working = form.querySelector(".working");
  form.querySelector(":scope > .notice")?.remove();
  find("status").textContent = find("status").dataset.waiting;
  working.hidden = false;
  try {
    const reply = await fetch(address, { method: "POST", body, signal: own.signal });
    if (reply.ok) await use(reply);
    else form.append((await pageOf(reply)).querySelector(".notice.failure").cloneNode(true));
  } catch {
    if (!own.signal.aborted) notify(form, working.dataset.failed, "alert");
  } finally {
    if (sending === own) working.hidden = true;
  }
}

function preview(form) {
  return send(form, form.action, new FormData(form), async (reply) => {
    const page = await pageOf(reply);
    const [refocus, format] = [focusKeeper(), find("format")?.value];
    for (const note of page.querySelectorAll("noscript")) note.remove();
    find("choices").replaceWith(page.getElementById("choices"));
    if (format) find("format").value = format;
    refocus();
  });
}

async function label(form, address) {
  const working = form.querySelector(".working");
  const ticket = crypto.getRandomValues(new Uint32Array(4)).join("-");
  const body = new FormData(form);
  body.set("ticket", ticket);
  const done = send(form, address, body, async (reply) => {
    await save(reply);
    notify(form, working.dataset.done, "status");
  }).then(() => true);
  const progress = new URL(working.dataset.progress, location);
  progress.searchParams.set("ticket", ticket);
  while (!(await Promise.race([done, pause(500)]))) {
    const { status } = await fetch(progress).then((reply) => reply.json()).catch(() => ({}));
    if (status) find("status").textContent = status;
  }
}

async function save(reply) {
  const link = document.createElement("a");
  link.download = decodeURIComponent(reply.headers.get("Content-Disposition").split("''")[1]);
  link.href = URL.createObjectURL(await reply.blob());
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

// The task's own address leads on to its result once there is one.
async function follow() {
  for (;;) {
    await pause(500);
    const reply = await fetch(location.href).catch(() => null);
    if (!reply) continue;
    const page = await pageOf(reply);
    if (!page.getElementById("task")) return location.replace(reply.url);
    const { textContent } = page.getElementById("status");
    if (find("status").textContent !== textContent) find("status").textContent = textContent;
    const share = page.getElementById("progress").getAttribute("value");
    if (share) find("progress").value = share;
    else find("progress").removeAttribute("value");
  }
}

document.addEventListener("change", ({ target }) => {
  const { form } = target;
  if (target.type === "file" && form.id === "table") find("choices").replaceChildren();
  if (target.type === "file" && !accept(target)) return;
  if (form?.id === "table" && target.id !== "format") preview(form);
  if (form?.id === "upload") {
    for (const other of form.elements.file) {
      if (other === target) continue;
      other.value = "";
      other.setCustomValidity("");
    }
    form.requestSubmit();
  }
});

document.addEventListener("submit", (event) => {
  if (event.target.id !== "table") return;
  event.preventDefault();
  if (event.submitter?.id === "label-table") label(event.target, event.submitter.formAction);
  else preview(event.target);
});

document.addEventListener("click", ({ target }) => {
  if (target.matches(".working button")) sending.abort();
});

if (find("task")) follow();
