// The fields, the deductions, and what the page says about saving.

import { Saver, post } from "./saving.js";

const POLL_MS = 3000;
const { team, files, automatic } = document.body.dataset;
const byId = (id) => document.getElementById(id);
const comment = byId("comment");
const options = [...byId("teams").options];
const titles = new Map(options.map((option) => [option.value, option.text]));

export const fields = [...document.querySelectorAll("aside [name]")];
export const shares = fields.filter((field) => field.dataset.most);
export let state = JSON.parse(document.body.dataset.state);
export const saver = new Saver([...titles.keys()], (key, latest) => {
  if (key === team) state = latest;
  show();
});

const number = (field) => Number(field.value.replace(",", ".").replace("−", "-"));
const rounded = (value) => String(Math.round(value * 100) / 100);
const lines = () => comment.value.split("\n").filter((line) => line.trim());

function element(tag, text, onclick) {
  return Object.assign(document.createElement(tag), { textContent: text, onclick });
}

export function set(field, text) {
  if (field.value !== text) field.value = text;
  saver.change(team, field.name, text, state.cells[field.name], files);
  show();
}

/** Take a deduction or overrule a check, or else undo that. Its words go in the comment. */
function toggle(button) {
  const { column, words } = button.dataset;
  const field = fields.find((each) => each.name === column);
  const most = Number(field.dataset.most ?? 0);
  const bounded = (value) => (most ? Math.min(most, Math.max(0, value)) : value);
  const buttons = [...document.querySelectorAll("[data-words]")];
  const chosen = () =>
    buttons
      .filter((each) => each.dataset.column === column && lines().includes(each.dataset.words))
      .reduce((sum, each) => sum + Number(each.dataset.points), most);
  // Keep any difference between the typed mark and the one that the buttons give.
  const typed = field.value.trim() ? number(field) - bounded(chosen()) || 0 : 0;
  const sameRow = [...button.parentNode.querySelectorAll("[data-words]")];
  const others = lines().filter((line) => !sameRow.some((each) => each.dataset.words === line));
  set(comment, (lines().includes(words) ? others : [...others, words]).join("\n"));
  set(field, rounded(bounded(chosen() + typed)));
}

function addPhrase(phrase, replacing = "") {
  const before = comment.value.slice(0, comment.value.length - replacing.length).trimEnd();
  if (!lines().includes(phrase)) set(comment, `${before}\n${phrase}\n`.trimStart());
}

/** Earlier comments, narrowed by the line that is being typed. */
function showPhrases() {
  const typing = byId("phrases").dataset.typing ?? "";
  const words = typing.toLowerCase().split(" ");
  const fits = (phrase) => words.every((word) => phrase.toLowerCase().includes(word));
  const offered = state.phrases.filter((phrase) => fits(phrase) && !lines().includes(phrase));
  const choose = (phrase) => () => {
    byId("phrases").dataset.typing = "";
    addPhrase(phrase, comment.value.endsWith(typing) ? typing : "");
    comment.focus();
  };
  replace(byId("phrases"), offered.map((phrase) => element("button", phrase, choose(phrase))), typing);
}

/** Replace the children only if their text differs, so that a button keeps its focus. */
function replace(parent, children, context = "") {
  const summary = JSON.stringify([context, children.map((child) => child.textContent)]);
  if (parent.summary !== summary) parent.replaceChildren(...children);
  parent.summary = summary;
}

function notice(text, actions = {}) {
  const box = Object.assign(element("p", text), { className: "notice", role: "alert" });
  for (const [label, act] of Object.entries(actions)) box.append(" ", element("button", label, act));
  return box;
}

function* notices() {
  if (saver.failure) yield notice(`${saver.failure} Your changes are kept here, and will be sent.`);
  for (const change of saver.changes.values()) {
    const discard = () => (saver.drop(change), show());
    if (!change.rejected) continue;
    if (change.team !== team) {
      const open = () => location.assign(`/team/${change.team}/`);
      yield notice(`${titles.get(change.team)} has a change that is not saved.`, { Open: open });
    } else if (change.rejected.theirs === null) {
      yield notice(change.rejected.problem, { Undo: discard });
    } else {
      const actions = { "Keep mine": () => saver.overwrite(change), "Take that": discard };
      yield notice(change.rejected.problem, actions);
    }
  }
  const send = (cells) => () => post(team, cells, state.cells, files).then(poll);
  const undone = Object.keys(state.undone);
  if (undone.length) {
    const listed = undone.map((column) => `${column}: ${state.undone[column] || "empty"}`);
    const present = Object.fromEntries(undone.map((column) => [column, state.cells[column]]));
    yield notice(`The file has lost what was saved here. ${listed.join(". ")}`, {
      Restore: send(state.undone),
      "Leave it": send(present),
    });
  }
  const elsewhere = state.undone_elsewhere.filter((key) => key !== team);
  if (elsewhere.length) {
    const text = `Saved marks of ${elsewhere.length} other team(s) are gone from the file.`;
    yield notice(`${text} Was a spreadsheet saved over them?`, { "Restore all": restoreAll });
  }
  if (state.files !== files) {
    yield notice("A regrade has brought other files than these.", { Reload: () => location.reload() });
  } else if (state.changed) {
    yield notice("Its files have changed since it was marked.", { "The marks stand": send({}) });
  }
}

async function restoreAll() {
  for (const key of state.undone_elsewhere) {
    const theirs = await (await fetch(`/team/${key}/marks`)).json();
    await post(key, theirs.undone, theirs.cells, "");
  }
  poll();
}

function show() {
  for (const field of fields) {
    const change = saver.find(team, field.name);
    const text = change?.text ?? state.cells[field.name];
    // The server trims values. Without trimming here, a space that was just typed would vanish.
    if (field.value.trim() !== text.trim()) field.value = text;
    field.ariaInvalid = Boolean(change?.rejected);
  }
  for (const button of document.querySelectorAll("[data-words]")) {
    button.ariaPressed = lines().includes(button.dataset.words);
  }
  const total = [...shares, byId("adjustment")].reduce((sum, each) => sum + number(each), 0);
  const whole = automatic && !isNaN(total) && shares.every((share) => share.value.trim());
  byId("total").textContent = whole ? rounded(Number(automatic) + total) : "–";

  const unsaved = [...saver.changes.values()];
  const stuck = unsaved.some((change) => change.rejected || saver.failure);
  const done = Object.values(state.cells).some(Boolean) || saver.saves ? "Saved" : "";
  const saved = byId("saved");
  saved.textContent = stuck ? "Not saved" : unsaved.length ? "Saving…" : done;
  saved.className = stuck ? "differs" : unsaved.length ? "quiet" : "agrees";
  saved.title = saved.dataset.file;

  const left = new Set(state.unmarked);
  byId("left").textContent = left.size ? `${left.size} of ${titles.size} left` : "All are marked";
  document.querySelector("[data-key=n]").disabled = !state.unmarked.some((key) => key !== team);
  byId("progress").value = titles.size - left.size;
  for (const option of options) {
    const text = `${left.has(option.value) ? "○" : "✓"} ${titles.get(option.value)}`;
    if (option.text !== text) option.text = text;
  }
  replace(byId("alerts"), [...notices()]);
  showPhrases();
}

/** Another tab, or a spreadsheet, may have changed the file. */
async function poll() {
  const before = state;
  const latest = await fetch("marks").then((response) => response.json()).catch(() => ({}));
  if (latest.cells && state === before) state = latest;
  show();
}

for (const field of fields) {
  field.addEventListener("input", () => {
    if (field === comment) byId("phrases").dataset.typing = comment.value.split("\n").at(-1);
    set(field, field.value);
  });
  field.addEventListener("blur", () => saver.flush());
}
document.addEventListener("click", ({ target }) => {
  if (target.dataset.words) toggle(target);
  if (target.dataset.phrase) addPhrase(target.dataset.phrase);
  if ("full" in target.dataset) {
    const field = target.parentNode.querySelector("input");
    set(field, rounded(field.dataset.most));
  }
});
addEventListener("focus", poll);
setInterval(() => document.hidden || poll(), POLL_MS);
show();
saver.flush();
