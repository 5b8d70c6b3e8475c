// Refreshes a page in place. Only the nodes that differ are changed, so scroll and focus are kept.
// It builds on forms.js, which keeps what has been typed.
const SET_BY_SCRIPTS = ["open", "aria-invalid", "aria-busy", "inert"];
const EVERY_MS = 5000;
const WHILE_PENDING_MS = 1000;
const sources = document.currentScript.dataset;
let chartsLoaded;
let updated = new Date();

function load(src) {
  return new Promise((onload, onerror) =>
    document.head.append(create("script", { src, onload, onerror })));
}

// Plotly is large, so it comes after the text, and only to pages that have a chart.
async function showCharts() {
  if (!document.querySelector("[data-chart]")) return;
  await (chartsLoaded ??= load(sources.plotly).then(() => load(sources.charts)));
  drawCharts();
}

const keyOf = (node) => `${node.nodeName} ${node.getAttribute?.("id") ?? ""}`;

function morph(old, fresh) {
  if (old.nodeType !== Node.ELEMENT_NODE) {
    if (old.nodeValue !== fresh.nodeValue) old.nodeValue = fresh.nodeValue;
    return;
  }
  if (old.dataset.chart || fresh.dataset.chart) {
    if (old.dataset.chart === fresh.dataset.chart) return;
    if (old.dataset.chart) window.Plotly?.purge(old);
    old.replaceWith(fresh);
    return;
  }
  for (const name of new Set([...old.getAttributeNames(), ...fresh.getAttributeNames()])) {
    const value = fresh.getAttribute(name);
    if (SET_BY_SCRIPTS.includes(name) || value === old.getAttribute(name)) continue;
    if (value === null) old.removeAttribute(name);
    else old.setAttribute(name, value);
  }
  const served = () => [...old.childNodes].filter((each) => !each.dataset?.note);
  const spare = served();
  const pairs = [...fresh.childNodes].map((child) => {
    const index = spare.findIndex((each) => keyOf(each) === keyOf(child));
    return [index < 0 ? null : spare.splice(index, 1)[0], child];
  });
  spare.forEach((each) => each.remove());
  let next = served()[0] ?? null;
  for (const [kept, child] of pairs) {
    if (kept && kept === next) {
      do next = next.nextSibling; while (next?.dataset?.note);
    } else {
      old.insertBefore(kept ?? child, next);
    }
    if (kept) morph(kept, child);
  }
}

// A refresh waits rather than take away a form that holds a draft.
function requireDraftedForms(page) {
  const staying = new Set(changeForms(page).map(keyOfForm));
  const leaving = changeForms().filter((form) => draftOf(form) && !staying.has(keyOfForm(form)));
  for (const form of leaving.filter((each) => !each.querySelector("[data-note=draft]"))) {
    reveal(form);
    offerToDiscardDraft(form, "This has not been sent yet.");
  }
  if (leaving.length) throw new Error("An update would remove what you have typed. Send it or discard it.");
}

function update(main, fresh) {
  requireDraftedForms(fresh);
  const problems = [...main.querySelectorAll("[data-note=problem]")];
  morph(main, fresh);
  changeForms().forEach(applyDraft);
  // A refusal stays in sight even if its form has gone.
  for (const note of problems.filter((each) => !each.isConnected)) {
    main.prepend(note);
    note.scrollIntoView({ block: "nearest" });
  }
}

async function refresh() {
  const notice = document.getElementById("stale");
  try {
    const answer = await fetch(sources.page, { headers: { Accept: "text/html" } });
    const page = new DOMParser().parseFromString(await answer.text(), "text/html");
    if (!answer.ok) throw new Error(page.querySelector("[role=alert]")?.textContent);
    if (sending.size) return;
    update(document.querySelector("main"), page.querySelector("main"));
    morph(document.querySelector(".top nav"), page.querySelector(".top nav"));
    updated = new Date();
    notice.hidden = true;
    await showCharts();
  } catch (error) {
    const cause = error.name === "Error" && error.message ? error.message : "The server does not answer.";
    notice.textContent = `Not updated since ${updated.toLocaleTimeString()}. ${cause}`;
    notice.hidden = false;
  }
}

function scheduleRefresh() {
  const delay = document.querySelector("[data-pending]") ? WHILE_PENDING_MS : EVERY_MS;
  setTimeout(async () => {
    if (!document.hidden) await refresh();
    scheduleRefresh();
  }, delay);
}

document.addEventListener("keydown", (event) => {
  const menu = document.querySelector(".menu[open]");
  if (event.key !== "Escape" || !menu) return;
  menu.open = false;
  menu.querySelector("summary").focus();
});
document.addEventListener("outdated", refresh);
showCharts();
scheduleRefresh();
