// The fields, the deductions, and what the page says about saving.

import { markOf, problemWith, reasonsOf, retyped, rounded, toNumber, toggled } from "./deductions.js";
import { byId, element, notice, replace, withButtons } from "./elements.js";
import { Saver, post, postJson } from "./saving.js";

const POLL_MS = 3000;
const { team, files, automatic } = document.body.dataset;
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

const marks = fields.filter((field) => field !== comment);
const lines = () => comment.value.split("\n").filter((line) => line.trim());
const valueOf = (field) => saver.find(team, field.name)?.text ?? state.cells[field.name];
const reasonButtons = (root) => [...root.querySelectorAll("[data-reason]")];
const beforeTyping = new Map(); // a field's value, while a mark is being typed into it
const wronglyTyped = new Set(); // fields whose text is no mark. They keep their earlier value.
let replacedByFull = null; // {field, value}, for the offer to undo that

const pressed = []; // [field, reason, value before, value after] of each button, for undoing it

export const isBeingTyped = (field) => beforeTyping.has(field);
export const isTypedWrongly = (field) => wronglyTyped.has(field);

function save(field, value) {
  if (field === replacedByFull?.field) replacedByFull = null;
  saver.change(team, field.name, value, state.cells[field.name], files);
  show();
}

function set(field, value) {
  beforeTyping.delete(field);
  wronglyTyped.delete(field);
  save(field, value);
}

/** "4/5" starts as a good "4", which may be saved already. So a wrong text undoes the typing. */
function type(field) {
  if (!beforeTyping.has(field)) beforeTyping.set(field, valueOf(field));
  const [text, before] = [field.value.trim(), beforeTyping.get(field)];
  if (!problemWith(field, text)) {
    wronglyTyped.delete(field);
    return save(field, retyped(field, before, text));
  }
  wronglyTyped.add(field);
  if (valueOf(field) === before) show();
  else save(field, problemWith(field, markOf(before)) ? "" : before);
}

export function untype(field) {
  if (beforeTyping.has(field)) set(field, beforeTyping.get(field));
  else if (replacedByFull) set(replacedByFull.field, replacedByFull.value);
}

/** Returns false if that replaced another mark, which the page then offers to put back. */
export function giveFullMarks(field) {
  const [value, full] = [valueOf(field), rounded(field.dataset.most)];
  set(field, full);
  if (!value || toNumber(markOf(value)) === Number(full)) return true;
  replacedByFull = { field, value };
  show();
  return false;
}

/** Take a deduction or overrule a check, or else undo that. */
function toggle(button) {
  const field = fields.find((each) => each.name === button.dataset.column);
  const rivals = reasonButtons(button.parentNode).map((each) => each.dataset.reason);
  const [value, { reason }] = [valueOf(field), button.dataset];
  const [lastField, lastReason, before, after] = pressed.at(-1) ?? [];
  const wasAdded = before !== undefined && reasonsOf(after).length > reasonsOf(before).length;
  // Worked out anew, a mark that stopped at 0 or was empty would not come back as it was.
  if (lastField === field && lastReason === reason && after === value && wasAdded) {
    pressed.pop();
    return set(field, before);
  }
  set(field, toggled(field, value, reason, rivals));
  pressed.push([field, reason, value, valueOf(field)]);
}

function addPhrase(phrase, replacing = "") {
  const before = comment.value.slice(0, comment.value.length - replacing.length).trimEnd();
  if (!lines().includes(phrase) && !comment.readOnly) {
    comment.value = `${before}\n${phrase}\n`.trimStart();
    save(comment, comment.value);
  }
  comment.focus(); // whatever is typed next is meant for it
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
  };
  replace(byId("phrases"), offered.map((phrase) => element("button", phrase, choose(phrase))), typing);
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
  if (replacedByFull) {
    const { field, value } = replacedByFull;
    const text = `Full marks replaced ${markOf(value)} in ${field.name}.`;
    yield notice(text, { "Undo (Esc)": () => set(field, value) });
  }
  if (state.files !== files) {
    yield notice("A regrade has brought other files than these.", { Reload: () => location.reload() });
  } else if (state.changed) {
    const confirm = () => post(team, {}, {}, files).then(poll);
    yield notice("Its files have changed since it was marked.", { "The marks stand": confirm });
  }
}

/** Values that something else has put in place of the page's. Only the marker knows which is meant. */
function showReplaced() {
  const settle = (chosen, restore) => async () => {
    for (const { team, column, source } of chosen) {
      await postJson(`/team/${team}/replaced`, { column, source, restore });
    }
    poll();
  };
  const quoted = (value) => (value ? `“${value}”` : "empty");
  const list = element("ul", "");
  for (const each of state.replaced) {
    const text = `${titles.get(each.team)}, ${each.column}
      ${each.source ? `In ${each.source}` : "Saved here"}: ${quoted(each.saved)}
      In the file: ${quoted(each.now)}\n`;
    const first = each.source ? "Take the first" : "Restore";
    list.append(withButtons("li", text, { [first]: settle([each], true), "Keep the file's": settle([each], false) }));
  }
  const emptied = state.replaced.filter((each) => !each.now);
  const actions = emptied[1] ? { [`Fill the ${emptied.length} empty ones again`]: settle(emptied, true) } : {};
  const box = notice("These cells have two values. Choose which counts.", actions, "div");
  box.append(list);
  replace(byId("replaced"), state.replaced.length ? [box] : []);
}

function showMark(field) {
  const [value, share] = [valueOf(field), field.closest(".share")];
  if (!isTypedWrongly(field) && field.value.trim() !== markOf(value)) field.value = markOf(value);
  const lacking = share.querySelector(".lacking");
  if (lacking) lacking.textContent = `Teams without this mark: ${state.lacking[field.name]}`;
  const problem = share.querySelector(".problem");
  const text = problemWith(field, field.value.trim());
  if (problem.textContent !== text) Object.assign(problem, { textContent: text, hidden: !text });
  field.ariaInvalid = Boolean(text || saver.find(team, field.name)?.rejected);

  // A reason that has no button here, as after the guide has changed, can still be seen and undone.
  const offered = reasonButtons(share.querySelector(".reasons") ?? element("p"));
  const others = reasonsOf(value).filter((line) => !offered.some((b) => b.dataset.reason === line));
  const items = others.map((reason) => {
    const item = element("li");
    item.append(element("span", reason), element("button", "Undo"));
    Object.assign(item.lastChild.dataset, { column: field.name, reason });
    return item;
  });
  replace(share.querySelector(".others"), items);
  for (const button of document.querySelectorAll("[data-reason][aria-pressed]")) {
    if (button.dataset.column !== field.name) continue;
    button.ariaPressed = reasonsOf(value).includes(button.dataset.reason);
  }
  return !text;
}

function show() {
  const allCount = marks.map(showMark).every(Boolean);
  // The server trims values. Without trimming here, a space that was just typed would vanish.
  if (!comment.readOnly && comment.value.trim() !== valueOf(comment).trim()) {
    comment.value = valueOf(comment);
  }
  comment.ariaInvalid = Boolean(saver.find(team, comment.name)?.rejected);
  const total = marks.reduce((sum, each) => sum + toNumber(each.value), 0);
  const whole = automatic && allCount && shares.every((share) => share.value.trim());
  byId("total").textContent = whole ? rounded(Number(automatic) + total) : "–";

  const unsaved = [...saver.changes.values()];
  const stuck = !allCount || unsaved.some((change) => change.rejected || saver.failure);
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
  showReplaced();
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
    if (field !== comment) return type(field);
    byId("phrases").dataset.typing = comment.value.split("\n").at(-1);
    save(comment, comment.value);
  });
  field.addEventListener("blur", () => {
    if (!isTypedWrongly(field)) beforeTyping.delete(field);
    saver.flush();
  });
}
document.addEventListener("click", ({ target }) => {
  if (target.dataset.reason) toggle(target);
  if (target.dataset.phrase) addPhrase(target.dataset.phrase);
  if ("full" in target.dataset) giveFullMarks(target.parentNode.querySelector("input"));
});
addEventListener("focus", poll);
setInterval(() => document.hidden || poll(), POLL_MS);
comment.value = state.cells.Comment;
show();
saver.flush();
