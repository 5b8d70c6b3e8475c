// Sends forms without leaving the page, shows a refusal beside its field, and keeps what was typed.
// A draft lasts as long as its tab, so it survives a reload and signing in again.

const drafts = {
  get: (key) => JSON.parse(sessionStorage.getItem(`draft ${key}`)),
  set: (key, draft) => sessionStorage.setItem(`draft ${key}`, JSON.stringify(draft)),
  remove: (key) => sessionStorage.removeItem(`draft ${key}`),
};

const create = (tag, properties) => Object.assign(document.createElement(tag), properties);
const changeForms = (root = document) => [...root.querySelectorAll("form.change[method=post]")];
const fieldsOf = (form) => [...form.querySelectorAll("[name]:not([type=hidden], [type=file])")];

function valueOf(field) {
  return field.type === "checkbox" && !field.checked ? "" : field.value;
}

function defaultOf(field) {
  if (field.options) return (field.querySelector("[selected]") ?? field.options[0])?.value ?? "";
  if (field.type === "checkbox") return field.defaultChecked ? field.value : "";
  return field.defaultValue;
}

function setValue(field, value) {
  if (field.type === "checkbox") field.checked = Boolean(value);
  else if (field.value !== value) field.value = value;
}

function reveal(element) {
  for (let each = element; each; each = each.parentElement) {
    if (each.matches("details")) each.open = true;
  }
}

// Notes are what scripts add to a page. A refresh leaves them in place.
function clearNotes(form, kind) {
  for (const note of form.querySelectorAll(`[data-note=${kind}]`)) note.remove();
}

function createNote(kind, text) {
  const note = create("p", { textContent: text, className: kind });
  note.dataset.note = kind;
  note.setAttribute("role", kind === "problem" ? "alert" : "status");
  return note;
}

function offerDiscard(place, text, discard) {
  const note = createNote("draft", `${text} `);
  note.append(create("button", { type: "button", className: "link", textContent: "Discard it", onclick: discard }));
  clearNotes(place, "draft");
  place.append(note);
}

// A refusal reads `path: problem`. A field answers to its name, or to its `data-path`.
function locate(form, message) {
  for (const field of form.querySelectorAll("[name]:not([type=hidden])")) {
    const path = [field.name, field.dataset.path].find(
      (each) => each && [".", ": "].some((next) => message.startsWith(each + next)));
    if (path) return { field, message: message.slice(path.length + 1).trim().replace(/ \(got .*\)$/s, "") };
  }
  return { message };
}

// Forms are `novalidate`, because the browser's own check is silent on a field that is folded away.
function invalidField(fields) {
  for (const field of fields.filter((each) => each.willValidate)) {
    // A step only says how far an arrow key moves, so a value between two steps is no fault.
    const messages = {
      badInput: "should be a number",
      valueMissing: "required",
      rangeUnderflow: `should be at least ${field.min}`,
      rangeOverflow: `should be at most ${field.max}`,
      patternMismatch: field.title,
    };
    const fault = Object.keys(messages).find((each) => field.validity[each]);
    if (fault) return { field, message: messages[fault] };
  }
}

function clearProblem(form) {
  clearNotes(form, "problem");
  for (const field of form.querySelectorAll("[aria-invalid]")) field.removeAttribute("aria-invalid");
}

function sentence(message) {
  const text = message.replace(/(^|: )(string|value) should/i, "$1should").replace(/^\d+: /, "line $&");
  // A path or a name at the start keeps its spelling.
  return text.replace(/^[a-z]+(?= |$)/, (word) => word[0].toUpperCase() + word.slice(1)).replace(/[^.?)]$/, "$&.");
}

// Shows a problem beside its field, or else at the end of `place`.
function showProblem(form, { field, message, error }, place = form) {
  clearProblem(form);
  const note = createNote("problem", sentence(message));
  if (error === "unauthorized") {
    note.textContent = "You are not signed in any more. What you typed is kept: ";
    note.append(create("a", { href: "/sign-in", target: "_blank", textContent: "sign in" }), ", then send it again.");
  }
  field?.setAttribute("aria-invalid", "true");
  const label = field?.closest("label, .slider") ?? field;
  if (label) label.after(note);
  else place.append(note);
  reveal(note);
  return note;
}

// Resolves to the answer's `text`, or to a refusal with a `message` and perhaps its `field`.
async function post(form, url, body, headers = {}) {
  try {
    const usual = { Accept: "application/json", "X-Requested-With": "forms.js" };
    const answer = await fetch(url, { method: "POST", body, headers: { ...usual, ...headers } });
    if (answer.ok) return { text: await answer.text() };
    const failed = { message: `The server failed, with status ${answer.status}. What you typed is kept.` };
    const refusal = await answer.json().catch(() => failed);
    return { ...refusal, ...locate(form, refusal.message ?? failed.message) };
  } catch {
    return { message: "The server does not answer. What you typed is kept, so you can send it again." };
  }
}

// Sends a form once, however often it is clicked. `send` resolves as `post` does.
const sending = new Set();
const STAYED_AFTER_MS = 5000;
async function sendOnce(form, key, send, refused) {
  if (sending.has(form)) return;
  sending.add(form);
  form.setAttribute("aria-busy", "true");
  // What was typed from now on would be neither sent nor kept.
  const focused = document.activeElement;
  form.inert = true;
  const release = () => {
    sending.delete(form);
    form.removeAttribute("aria-busy");
    form.inert = false;
  };
  const answer = await send();
  if (answer.text) {
    drafts.remove(key);
    location.assign(JSON.parse(answer.text).location);
    // The person may choose to stay, for the sake of another form's draft.
    return setTimeout(() => {
      release();
      form.append(createNote("notice", "That was saved. Reload the page to see it."));
    }, STAYED_AFTER_MS);
  }
  release();
  const note = refused(answer);
  (answer.field ?? focused)?.focus();
  note.scrollIntoView({ block: "nearest" });
}

// A form is known by its address and its subject, which its hidden fields name.
function keyOfForm(form) {
  const subject = [...form.querySelectorAll("[type=hidden]:not([name^=shown_])")];
  return JSON.stringify([form.getAttribute("action"), ...subject.map((each) => each.value)]);
}

const draftOf = (form) => drafts.get(keyOfForm(form));
const shownFor = (form, name) => form.querySelector(`[name="shown_${name}"]`);

// With each typed value goes what the page showed before, so the server can notice a conflict.
function saveDraft(form) {
  const typed = fieldsOf(form).filter((each) => valueOf(each) !== defaultOf(each));
  const entries = typed.map((each) => [each.name, { value: valueOf(each), shown: shownFor(form, each.name)?.value }]);
  if (typed.length) drafts.set(keyOfForm(form), Object.fromEntries(entries));
  else drafts.remove(keyOfForm(form));
}

// Typed fields take their draft's values, and the others follow the page.
function applyDraft(form) {
  const draft = draftOf(form) ?? {};
  for (const field of fieldsOf(form)) {
    const { value = defaultOf(field), shown } = draft[field.name] ?? {};
    setValue(field, value);
    if (shown !== undefined) shownFor(form, field.name).value = shown;
  }
}

function offerToDiscardDraft(form, text) {
  offerDiscard(form, text, () => {
    drafts.remove(keyOfForm(form));
    clearNotes(form, "draft");
    clearProblem(form);
    applyDraft(form);
    document.dispatchEvent(new Event("outdated"));
  });
}

function acceptCurrentValues(form) {
  const draft = draftOf(form);
  for (const each of Object.values(draft ?? {})) delete each.shown;
  if (draft) drafts.set(keyOfForm(form), draft);
  document.dispatchEvent(new Event("outdated"));
}

document.addEventListener("input", ({ target }) => {
  if (changeForms().includes(target.form)) saveDraft(target.form);
});

document.addEventListener("submit", (event) => {
  const form = event.target;
  if (!changeForms().includes(form)) return;
  event.preventDefault();
  const data = new FormData(form);
  const body = form.enctype === "multipart/form-data" ? data : new URLSearchParams(data);
  const send = () => invalidField([...form.elements]) ?? post(form, form.getAttribute("action"), body);
  sendOnce(form, keyOfForm(form), send, (refusal) => {
    if (refusal.error === "conflict") acceptCurrentValues(form);
    return showProblem(form, refusal);
  });
});

// The Back button must not bring back a form that has been sent already.
addEventListener("pageshow", (event) => event.persisted && sending.size && location.reload());

for (const form of changeForms().filter(draftOf)) {
  applyDraft(form);
  reveal(form);
  offerToDiscardDraft(form, "This has not been sent yet.");
}
