// The starter's files in an editor. The work is kept in this browser's storage, and nowhere else.

const byId = (id) => document.getElementById(id);
const button = (text, onclick) =>
  Object.assign(document.createElement("button"), { type: "button", textContent: text, onclick });

export class Editor {
  #sessions = new Map(); // by file
  #assignment;
  #isFollowing = false; // another tab, whose text must not be stored again over its newer text

  constructor(run) {
    ace.config.set("basePath", new URL("ace", import.meta.url).href);
    this.ace = ace.edit("editor", {
      enableKeyboardAccessibility: true, // Esc leaves it, so Tab is no trap
      textInputAriaLabel: "Your code",
      showPrintMargin: false,
      fontSize: 14,
    });
    this.ace.commands.addCommand({ name: "check", bindKey: { win: "Ctrl-Enter", mac: "Cmd-Enter" }, exec: run });
    byId("download").onclick = () => this.#download();
    byId("afresh").onclick = () => this.#replace(this.#assignment.starter, "the starter's");
    byId("open").onchange = (event) => this.#open(event.target);
    // Another tab's edit is taken on at once, so that this one never saves older text over it.
    addEventListener("storage", ({ key, newValue }) => {
      this.#isFollowing = true;
      for (const [name, session] of this.#sessions) {
        if (key === this.#key(name) && newValue !== null) session.doc.setValue(newValue);
      }
      this.#isFollowing = false;
    });
  }

  show(assignment) {
    if (this.#assignment === assignment) return;
    this.#assignment = assignment;
    this.#sessions.clear();
    for (const [name, text] of Object.entries(assignment.starter)) {
      const session = ace.createEditSession(this.#stored(name) ?? text, "ace/mode/python");
      session.setOptions({ useWorker: false, tabSize: 4, useSoftTabs: true, wrap: true });
      session.on("change", () => this.#isFollowing || queueMicrotask(() => this.#store(name, session.getValue())));
      this.#sessions.set(name, session);
    }
    const names = [...this.#sessions.keys()];
    byId("files").replaceChildren(...names.map((name) => button(name, () => this.goTo(name))));
    this.goTo(names[0]);
  }

  set dark(isDark) {
    this.ace.setTheme(`ace/theme/cloud_editor${isDark ? "_dark" : ""}`);
  }

  get files() {
    return [...this.#sessions].map(([name, session]) => [name, new Blob([session.getValue()])]);
  }

  has(name) {
    return this.#sessions.has(name);
  }

  goTo(name, line) {
    this.ace.setSession(this.#sessions.get(name));
    for (const tab of byId("files").children) tab.ariaPressed = tab.textContent === name;
    byId("download").textContent = `Download ${name}`;
    if (!line) return;
    byId("editor").scrollIntoView({ block: "center" });
    this.ace.gotoLine(line, Infinity);
    this.ace.renderer.scrollToLine(line, true);
    this.ace.focus();
  }

  #key(name) {
    return `${location.pathname} ${this.#assignment.name}/${name}`;
  }

  #stored(name) {
    try {
      return localStorage.getItem(this.#key(name));
    } catch {
      return null;
    }
  }

  #store(name, text) {
    try {
      localStorage.setItem(this.#key(name), text);
    } catch {
      byId("kept").textContent = "This browser will not keep your work. Download it before you leave.";
      byId("kept").className = "problem";
      onbeforeunload = (event) => event.preventDefault();
    }
  }

  #download() {
    const [name, session] = [...this.#sessions].find(([, each]) => each === this.ace.session);
    const file = new Blob([session.getValue()], { type: "text/x-python" });
    Object.assign(document.createElement("a"), { href: URL.createObjectURL(file), download: name }).click();
  }

  async #open(input) {
    const texts = {};
    for (const file of input.files) {
      // A second download of a file is called "name (1).py".
      const name = file.name.replace(/ ?(\(\d+\)|-\d+)(?=\.py$)/, "");
      if (name in texts) alert(`${file.name} is a second ${name}, so it was not opened.`);
      else if (this.has(name)) texts[name] = await file.text();
      else alert(`${file.name} is none of this assignment's files, so it was not opened.`);
    }
    input.value = "";
    this.#replace(texts, "the chosen");
  }

  #replace(texts, whose) {
    const isOwn = (name) => ![this.#assignment.starter[name], texts[name]].includes(this.#sessions.get(name).getValue());
    const lost = Object.keys(texts).filter(isOwn);
    if (lost.length && !confirm(`Replace your ${lost.join(" and ")} here with ${whose} code?`)) return;
    for (const [name, text] of Object.entries(texts)) this.#sessions.get(name).doc.setValue(text);
  }
}
