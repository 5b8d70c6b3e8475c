// The personality editor. It sends only the fields that were touched, and builds on forms.js.
const PREVIEW_AFTER_MS = 200;
const form = document.getElementById("editor");
const [preview, saveBar, messages, overwrite, note] =
  ["preview", "save-bar", "messages", "overwrite", "note"].map((id) => document.getElementById(id));
const address = form.getAttribute("action");
let added = 0;
let turn = 0;
// The labels of the fields that someone else has changed too, by path.
let contested = {};
let warnedAt = null;

const motiveOf = (field) => field.closest(".motive");
const isNew = (field) => motiveOf(field)?.matches("[data-new]");
const isRemoved = (field) => motiveOf(field)?.querySelector("[type=checkbox]").checked;
const isTyped = (field) => valueOf(field) !== defaultOf(field);
const valuesOf = (fields) => Object.fromEntries(fields.map((each) => [each.name, valueOf(each)]));

// A new goal or fear is sent whole, once something has been typed into it.
function touched() {
  return fieldsOf(form).filter((each) => each !== note && (isNew(each) ? fieldsOf(motiveOf(each)).some(isTyped) : isTyped(each)));
}

function currentDraft() {
  const draft = { base: Number(form.dataset.base), fields: valuesOf(touched()), note: note.value };
  return Object.keys(draft.fields).length || draft.note ? draft : null;
}

async function send(url) {
  const invalid = invalidField(touched().filter((each) => !isRemoved(each)));
  const draft = { base: form.dataset.base, fields: {}, ...currentDraft(), overwrite: overwrite.checked ? Object.keys(contested) : [], warned_at: warnedAt };
  return invalid ?? post(form, url, JSON.stringify(draft), { "Content-Type": "application/json" });
}

function report(refusal) {
  preview.classList.add("stale");
  if (refusal.fields) {
    // Consent covers only the fields that were named when it was given.
    contested = { ...(overwrite.checked && contested), ...refusal.fields };
    warnedAt = refusal.version;
    overwrite.checked = false;
    overwrite.nextElementSibling.textContent = `Use mine for: ${Object.values(contested).join("; ")}`;
    overwrite.parentElement.hidden = false;
  }
  return showProblem(form, refusal, messages);
}

async function showPreview() {
  const mine = ++turn;
  await new Promise((resolve) => setTimeout(resolve, PREVIEW_AFTER_MS));
  if (mine !== turn) return;
  const answer = await send(form.dataset.preview);
  if (mine !== turn) return;
  if (!answer.text) return report(answer);
  clearProblem(form);
  preview.classList.remove("stale");
  preview.innerHTML = answer.text;
  overwrite.parentElement.hidden = !overwrite.checked;
}

function addMotive(section, number) {
  const template = document.getElementById(`new-${section}`);
  const motive = template.content.firstElementChild.cloneNode(true);
  for (const each of motive.querySelectorAll("[name]")) {
    each.name = each.name.replace("+", `+${number}`);
  }
  added = Math.max(added, number);
  template.before(motive);
  return motive;
}

function moveSlider(field) {
  for (const twin of field.closest(".slider")?.querySelectorAll("input") ?? []) {
    if (twin !== field) twin.value = field.value;
  }
}

function restore(draft) {
  for (const [name, value] of Object.entries(draft.fields)) {
    const [, section, number] = name.match(/^(\w+)\.\+(\d+)\./) ?? [];
    if (section && !form.elements[name]) addMotive(section, Number(number));
    const field = form.elements[name];
    if (!field) continue;
    setValue(field, value);
    moveSlider(field);
    if (isTyped(field)) reveal(field);
  }
  note.value = draft.note;
  offerDiscard(messages, "Your unsaved draft is back.", () => {
    drafts.remove(address);
    location.replace(address);
  });
  showPreview();
}

form.addEventListener("input", ({ target }) => {
  moveSlider(target);
  const draft = currentDraft();
  if (draft) drafts.set(address, draft);
  else drafts.remove(address);
  document.getElementById("saved")?.classList.add("past");
  showPreview();
});

form.addEventListener("click", ({ target }) => {
  if (target.dataset.add) addMotive(target.dataset.add, added + 1).querySelector("textarea").focus();
});

form.addEventListener("submit", (event) => {
  event.preventDefault();
  turn += 1;
  sendOnce(form, address, () => send(address), report);
});

// On a phone the save bar lies over the form, so a focused field is scrolled clear of it.
new ResizeObserver(() => document.documentElement.style.setProperty("--save-bar", `${saveBar.offsetHeight}px`)).observe(saveBar);
form.addEventListener("focusin", ({ target }) => {
  if (target.matches(":focus-visible") && !saveBar.contains(target)) target.scrollIntoView({ block: "nearest" });
});

// A draft does not outlive its tab, and a page cannot tell closing from reloading.
let resuming = false;
addEventListener("beforeunload", (event) => {
  if (!resuming && drafts.get(address)) event.preventDefault();
});

// A draft is shown on the version that it began from, and merged when it is saved.
const kept = drafts.get(address);
const base = Math.min(kept?.base ?? Infinity, Number(form.dataset.latest));
if (base !== Number(form.dataset.base)) {
  const page = new URL(address, location);
  if (kept) page.searchParams.set("base", base);
  resuming = true;
  location.replace(page);
} else if (kept) {
  restore(kept);
}
