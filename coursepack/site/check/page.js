// The page of checks: what is to be checked, the buttons, and the report.

import { Editor } from "./editor.js";
import { Runner } from "./runner.js";
import { fromDrop, fromInput, likelyAssignments, problemWith } from "./uploads.js";

const byId = (id) => document.getElementById(id);
const assignments = JSON.parse(byId("assignments").textContent);
const report = byId("report");
const runner = new Runner(showStatus, (text) => (byId("early").textContent ||= text));
const editor = assignments.some((each) => each.starter) && new Editor(() => check());
const isWriting = () => Boolean(byId("write")?.checked);
const isDark = () => document.body.dataset.mdColorScheme === "slate";
const chosen = () => assignments.find((each) => each.name === byId("assignment").value);
let upload = [];
let uploadsName = ""; // of its assignment
let latest; // the run whose result is awaited

function showStatus(text, share, kind = "") {
  Object.assign(byId("status"), { textContent: text, className: kind });
  Object.assign(byId("progress"), { value: share ?? 0, hidden: share === undefined });
}

function showMode() {
  const offered = assignments.filter((each) => each.starter || !isWriting());
  const options = offered.map((each) => new Option(each.title, each.name));
  byId("assignment").replaceChildren(...(isWriting() || !offered[1] ? [] : [new Option("Which one?", "")]), ...options);
  [byId("writing").hidden, byId("handing-in").hidden] = [!isWriting(), isWriting()];
  if (!isWriting() && uploadsName) byId("assignment").value = uploadsName;
  byId("typed").value = "";
  history.replaceState(null, "", isWriting() ? "#write" : location.pathname); // for a reload
  showAssignment();
}

async function showAssignment() {
  const assignment = chosen();
  const tasks = (assignment?.tasks ?? []).map((task) => new Option(`Task ${task}`, task));
  byId("task").replaceChildren(new Option("Everything", 0), ...tasks);
  if (isWriting()) {
    editor.show(assignment);
    if (tasks.length) byId("task").selectedIndex = 1;
  }
  if (latest) runner.stop("");
  endRun();
  report.hidden = true;
  if (!assignment) return showStatus("");
  const { problem } = await runner.prepare(assignment);
  if (!latest && chosen() === assignment && problem !== "") showStatus(problem ?? "Ready.");
}

async function take(files) {
  if (!files.length) return;
  if (isWriting()) (byId("hand-in").checked = true), showMode();
  upload = files;
  byId("chosen").textContent = `Chosen: ${files[1] ? `${files.length} files` : files[0][0]}`;
  const likely = await likelyAssignments(files, assignments);
  const name = likely.length === 1 ? likely[0].name : assignments[1] ? "" : assignments[0].name;
  if (name !== byId("assignment").value && (name || !byId("assignment").dataset.byHand)) {
    byId("assignment").value = name;
    showAssignment();
  }
  check();
}

function endRun() {
  latest = null;
  byId("stop").hidden = true;
  byId("early").textContent = "";
}

async function check(typed = byId("typed").value) {
  const [assignment, files] = [chosen(), isWriting() ? editor.files : upload];
  if (latest) runner.stop("");
  endRun();
  showStatus("Reading your files…", 0);
  const problem = await problemWith(files);
  if (problem || !assignment) {
    report.hidden = true;
    if (!problem) byId("assignment").focus();
    return showStatus(problem ?? "Which assignment is this? Choose it, and press Check.", undefined, "problem");
  }
  if (!isWriting()) uploadsName = assignment.name;
  byId("stop").hidden = false;
  showStatus(`Checking ${assignment.title}…`, 0);
  const run = (latest = runner.check(assignment, files, Number(byId("task").value), typed));
  const result = await run;
  if (run !== latest) return;
  if (document.activeElement === byId("stop")) byId("run").focus();
  endRun();
  report.hidden = !result.page;
  if (!result.page) return showStatus(result.problem, undefined, "problem");
  report.srcdoc = result.page;
  const score = `${assignment.title}${result.part}: ${result.score} of ${result.most}.`;
  showStatus(score, undefined, result.failed ? "problem" : "passed");
}

/** The report is the page that --html writes. Here it gains buttons, and the site's colours. */
function adaptReport() {
  const page = report.contentDocument;
  const button = (text, onclick) => Object.assign(page.createElement("button"), { textContent: text, onclick });
  showTheme();
  takeDrops(page);
  new ResizeObserver(() => (report.style.height = `${page.documentElement.offsetHeight}px`)).observe(page.body);
  for (const link of page.links) {
    const id = link.getAttribute("href").match(/^#(.+)/)?.[1];
    link.target = "_blank";
    if (id) link.onclick = () => (page.getElementById(id).scrollIntoView({ block: "center" }), false);
  }
  for (const code of page.querySelectorAll("[data-file]")) {
    const { file, line } = code.dataset;
    if (isWriting() && editor.has(file)) code.append(button(`Go to line ${line}`, () => editor.goTo(file, Number(line))));
  }
  for (const command of page.querySelectorAll("[data-again]")) {
    command.after(" ", button("Run it here", () => (byId("run").focus(), check(command.textContent))));
  }
}

function takeDrops(page) {
  page.addEventListener("dragover", (event) => event.dataTransfer.types.includes("Files") && event.preventDefault());
  page.addEventListener("drop", (event) => {
    if (!event.dataTransfer.files.length) return;
    event.preventDefault();
    fromDrop(event.dataTransfer).then(take);
  });
}

function showTheme() {
  if (editor) editor.dark = isDark();
  report.contentDocument.documentElement?.style.setProperty("color-scheme", isDark() ? "dark" : "light");
}

report.onload = adaptReport;
byId("controls").onsubmit = () => (check(), false);
byId("stop").onclick = () => runner.stop("Stopped.");
byId("task").onchange = () => (byId("typed").value = "");
byId("assignment").onchange = ({ target }) => ((target.dataset.byHand = "yes"), showAssignment());
for (const input of document.querySelectorAll("[name=mode]")) input.onchange = showMode;
for (const input of byId("handing-in").querySelectorAll("input")) {
  // Emptied, so that the same file can be chosen again after it has changed.
  input.onchange = () => (take(fromInput(input)), (input.value = ""));
}
takeDrops(document);
new MutationObserver(showTheme).observe(document.body, { attributeFilter: ["data-md-color-scheme"] });
if (editor && location.hash === "#write") byId("write").checked = true;
showTheme();
showMode();
