// Tabs, keys and moving between teams.

import { fields, giveFullMarks, isTypedWrongly, saver, shares, state, untype } from "./marks.js";
import { byId } from "./elements.js";
import { act } from "./zoom.js";

const panel = () => document.querySelector("[role=tabpanel]:not([hidden])");
const teams = [...byId("teams").options].map((option) => option.value);
const here = teams.indexOf(document.body.dataset.team);
let current = fields[0]; // the field that last had the focus, other than the comment
let question = null; // the field that j and k open, if the page has moved on from it by itself
let leaving = false; // keys that are pressed now are meant for the next team, and not for this one

function openTab(name) {
  if (!byId(`tab-${name}`)) return;
  for (const tab of document.querySelectorAll("[role=tab]")) {
    tab.ariaSelected = tab.id === `tab-${name}`;
    byId(tab.getAttribute("aria-controls")).hidden = tab.id !== `tab-${name}`;
  }
}

function openLine(id) {
  openTab("files");
  document.querySelector(".code .target")?.classList.remove("target");
  byId(id)?.classList.add("target");
  byId(id)?.scrollIntoView({ block: id.includes("-") ? "center" : "start" });
}

/** Entering a share shows what it is judged on, and its deductions. */
function enter(share) {
  if (share.matches(".open")) return;
  document.querySelector(".share.open")?.classList.remove("open");
  share.classList.add("open");
  current = share.querySelector("input");
  question = null;
  openTab(share.dataset.tab);
  const sections = [...panel().querySelectorAll("[data-share]")];
  sections.find((section) => section.dataset.share === share.dataset.title)?.scrollIntoView();
}

function focus(field) {
  field.focus();
  if (field.matches("input")) field.select();
}

/** Never to the comment, where the next key would become text for the team. */
function focusNextEmpty() {
  const from = current;
  const after = shares.indexOf(from) + 1;
  const ahead = [...shares.slice(after), ...shares.slice(0, after)];
  focus((!isTypedWrongly(from) && ahead.find((share) => share !== from && !share.value)) || from);
  // Passing over an empty share is a way of choosing another.
  question = from.value ? from : null;
}

/** Open the team that `choose` returns. It is called after saving, which changes who is unmarked. */
async function go(choose, keepShare = true) {
  const wrong = fields.find(isTypedWrongly);
  leaving = !wrong;
  await saver.flush();
  const unsaved = [...saver.changes.values()].some((change) => change.team === teams[here]);
  const key = choose();
  leaving &&= Boolean(key) && !unsaved;
  if (leaving) location.assign(`/team/${key}/${keepShare ? `?at=${(question ?? current).id}` : ""}`);
  else byId("teams").selectedIndex = here;
  if (wrong) focus(wrong);
}

function nextUnmarked() {
  const ahead = [...teams.slice(here + 1), ...teams.slice(0, here)];
  return ahead.find((key) => state.unmarked.includes(key));
}

function scroll(direction) {
  const area = panel().querySelector(".viewer:not([hidden]), .scroll") ?? panel();
  area.scrollBy(0, direction * area.clientHeight * 0.85);
}

const step = (by) => fields[Math.max(0, fields.indexOf(current) + by)];
const KEYS = {
  n: () => go(nextUnmarked, false),
  j: () => go(() => teams[(here + 1) % teams.length]),
  k: () => go(() => teams.at(here - 1)),
  c: () => focus(byId("comment")),
  z: () => act(panel().querySelector(".pane"), "in"),
  x: () => act(panel().querySelector(".pane"), "out"),
  w: () => act(panel().querySelector(".pane"), "wide"),
  "?": () => byId("keys").showModal(),
  PageUp: () => scroll(-1),
  PageDown: () => scroll(1),
  f() {
    if (!current.dataset.most) return;
    if (giveFullMarks(current)) focusNextEmpty();
    else focus(current);
  },
  async h() {
    const hidden = document.querySelector("[data-key=h]").ariaPressed === "true";
    document.cookie = `hide_names=${hidden ? 0 : 1}; path=/; max-age=31536000; samesite=strict`;
    await saver.flush();
    location.reload();
  },
};
const FIELD_KEYS = {
  Escape: () => (untype(current), focus(current)),
  ArrowUp: () => focus(step(-1)),
  ArrowDown: () => focus(step(1)),
};
for (const tab of document.querySelectorAll("[role=tab]")) {
  KEYS[tab.dataset.key] = () => openTab(tab.getAttribute("aria-controls"));
}

function actionFor({ key, target, ctrlKey, metaKey, altKey }) {
  if (byId("keys").open || altKey) return null;
  if (ctrlKey || metaKey) return key === "Enter" ? KEYS.n : null;
  if (target.matches("textarea, select")) return key === "Escape" ? () => focus(current) : null;
  if (key === "Enter" && target.matches("input, [data-reason], [data-full]")) return focusNextEmpty;
  // What has words in it, such as "4 of 5", is being typed, and its letters are no commands.
  if (key.length === 1 && target.matches("input") && /\S\s/.test(target.value)) return null;
  return (target.matches("input, .share *") && FIELD_KEYS[key]) || KEYS[key];
}

document.addEventListener("keydown", (event) => {
  const action = actionFor(event);
  const isHeld = event.repeat && event.key === "f";
  if (action || leaving) event.preventDefault();
  if (action && !leaving && !isHeld) action();
});
addEventListener("pageshow", () => (leaving = false));
document.addEventListener("input", ({ target }) => target === current && (question = null));
document.addEventListener("focusin", ({ target }) => {
  if (target.closest(".share")) enter(target.closest(".share"));
});
document.addEventListener("click", (event) => {
  const { target } = event;
  KEYS[target.closest("[data-key]")?.dataset.key]?.();
  if (target.closest(".share")) question = null;
  if (target.matches("a[href^='#']")) {
    event.preventDefault();
    openLine(target.hash.slice(1));
  }
  const line = target.closest("[data-line]")?.dataset.line;
  if (line && !(target.closest(".viewer").dragged > 4)) openLine(line);
});
byId("teams").onchange = ({ target: { value } }) => go(() => value);

/** OCR can take half a minute, so the page comes first and its findings follow. */
async function awaitReading() {
  const text = await (await fetch("?read")).text();
  const fresh = new DOMParser().parseFromString(text, "text/html");
  for (const id of ["differences", "flags", "drawn"]) {
    if (fresh.getElementById(id)) byId(id).replaceChildren(...fresh.getElementById(id).childNodes);
  }
}

if (byId("differences")?.dataset.pending === "true") awaitReading();
const asked = fields.find((field) => field.id === new URLSearchParams(location.search).get("at"));
const opening = shares.find((share) => share.closest(".share").dataset.tab === panel().id);
if (shares.length) focus(asked ?? opening ?? shares.find((share) => !share.value) ?? shares[0]);
