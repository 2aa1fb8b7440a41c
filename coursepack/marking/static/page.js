// Tabs, keys and moving between teams.

import { fields, giveFullMarks, isBeingTyped, isTypedWrongly, saver, shares, state, untype } from "./marks.js";
import { byId } from "./elements.js";
import { act } from "./zoom.js";

const panel = () => document.querySelector("[role=tabpanel]:not([hidden])");
const teams = [...byId("teams").options].map((option) => option.value);
const here = teams.indexOf(document.body.dataset.team);
const PAUSE_MS = 1000;
let current = fields[0]; // the field that last had the focus, other than the comment
let question = null; // the field that j and k open, if the page has moved on from it by itself
let leaving = false; // keys that are pressed now are meant for the next team, and not for this one
let ignoringUntil = 0; // keys are ignored until the typing has paused
let lastLetter = 0; // when a letter was last pressed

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
  const [from, earlier] = [current, question];
  const after = shares.indexOf(from) + 1;
  const ahead = [...shares.slice(after), ...shares.slice(0, after)];
  focus((!isTypedWrongly(from) && ahead.find((share) => share !== from && !share.value)) || from);
  // Passing over an empty share is a way of choosing another.
  question = from.value ? earlier ?? from : null;
}

/** Open the team that `choose` returns. It is called after saving, which changes who is unmarked. */
async function go(choose, keepShare = true) {
  const wrong = fields.find(isTypedWrongly);
  leaving = !wrong;
  await saver.flush();
  const unsaved = [...saver.changes.values()].some((change) => change.team === teams[here]);
  const key = choose();
  const share = [question, current].find((each) => shares.includes(each));
  leaving &&= Boolean(key) && !unsaved;
  if (leaving) location.assign(`/team/${key}/${keepShare ? `?at=${share?.id}` : ""}`);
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
    if (!current.dataset.most || isTypedWrongly(current)) return;
    if (giveFullMarks(current)) focusNextEmpty();
    else focus(current);
  },
  async h() {
    const hidden = document.querySelector("[data-key=h]").ariaPressed === "true";
    document.cookie = `hide_names=${hidden ? 0 : 1}; path=/; max-age=31536000; samesite=strict`;
    leaving = true;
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
  KEYS[tab.dataset.key] = () => {
    const wasOpen = tab.ariaSelected === "true";
    openTab(tab.getAttribute("aria-controls"));
    const buttons = [...panel().querySelectorAll(".check > p > [data-reason]")];
    const next = wasOpen && (buttons[buttons.indexOf(document.activeElement) + 1] ?? buttons[0]);
    if (next) next.closest("details").open = true;
    if (next) next.focus();
  };
}

/** What was typed blind, or is prose, must not be taken for marks and commands. */
function ignoreKeys(why) {
  ignoringUntil = Date.now() + PAUSE_MS;
  if (why) Object.assign(byId("ignored"), { textContent: why, hidden: false });
}

function actionFor({ key, target, ctrlKey, metaKey, altKey }) {
  if (byId("keys").open || altKey) return null;
  if (ctrlKey || metaKey) return key === "Enter" ? KEYS.n : null;
  if (target.matches("textarea, select")) return key === "Escape" ? () => focus(current) : null;
  const isChosen = target.matches("[data-reason]:not([aria-pressed=false])");
  if (key === "Enter" && (isChosen || target.matches("input, [data-full]"))) return focusNextEmpty;
  if (key.length > 1) return (target.matches(".share *") && FIELD_KEYS[key]) || KEYS[key];
  // In "4 of 5", the letters are no commands.
  if (target.matches("input") && (isTypedWrongly(target) || /\s$/.test(target.value))) return null;
  if (KEYS[key]) return KEYS[key];
  const isForMark = target.matches("input") && (isBeingTyped(target) || /[\d.,+−-]/.test(key));
  const isForButton = key === " " && !target.matches("input") && Date.now() - lastLetter > 300;
  if (isForMark || isForButton) return null;
  return () => ignoreKeys("That typing was ignored. For the comment, press c first. A mark goes in its field.");
}

document.addEventListener("keydown", (event) => {
  if (leaving) noteEarlyKey(event);
  if (event.key === "Escape") ignoringUntil = 0;
  if (leaving || Date.now() < ignoringUntil) {
    ignoreKeys();
    return event.preventDefault();
  }
  byId("ignored").hidden = true;
  const action = actionFor(event);
  if (action) event.preventDefault();
  if (action && !(event.repeat && event.key === "f")) action();
  lastLetter = /^\p{L}$/u.test(event.key) && event.key !== "a" ? Date.now() : 0;
});
document.addEventListener("pointerdown", () => (ignoringUntil = lastLetter = 0));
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
const candidates = shares.some((share) => !share.value) ? shares.filter((share) => !share.value) : shares;
const opening = candidates.find((share) => share.closest(".share").dataset.tab === panel().id);
if (shares.length) focus(asked ?? opening ?? candidates[0]);
removeEventListener("keydown", noteEarlyKey);
if (sessionStorage.earlyKey) ignoreKeys("Keys that came before this team was open were ignored. Pause, and go on from here.");
sessionStorage.removeItem("earlyKey");
