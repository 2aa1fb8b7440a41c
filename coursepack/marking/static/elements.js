// Small helpers for the parts of the page that scripts write.

export const byId = (id) => document.getElementById(id);

export function element(tag, text, onclick) {
  return Object.assign(document.createElement(tag), { textContent: text, onclick });
}

/** An element with a button after its text for each of the actions. */
export function withButtons(tag, text, actions = {}) {
  const box = element(tag, text);
  for (const [label, act] of Object.entries(actions)) box.append(" ", element("button", label, act));
  return box;
}

export function notice(text, actions, tag = "p") {
  return Object.assign(withButtons(tag, text, actions), { className: "notice", role: "alert" });
}

/** Replace the children only if their text differs, so that a button keeps its focus. */
export function replace(parent, children, context = "") {
  const summary = JSON.stringify([context, children.map((child) => child.textContent)]);
  if (parent.summary !== summary) parent.replaceChildren(...children);
  parent.summary = summary;
}
