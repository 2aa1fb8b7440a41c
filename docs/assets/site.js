// Mends what the theme leaves out for screen readers and keyboards.
document.querySelector(".md-search")?.setAttribute("aria-label", "Search");

// The paragraph under a heading such as R16 is the rule itself. What follows it is commentary.
for (const heading of document.querySelectorAll("h3")) {
  if (/^[A-Z]+\d+: /.test(heading.textContent)) heading.nextElementSibling?.classList.add("rule");
}

// A copy button copies what one would type: of a session, neither the prompts nor the replies.
for (const code of document.querySelectorAll(".highlight code")) {
  const typed = [...code.querySelectorAll(".gp")].map((prompt) =>
    prompt.parentElement.textContent.slice(prompt.textContent.length),
  );
  code.dataset.copy = typed.join("") || code.textContent;
}

// Sentences in three columns, or long ones in two, cannot be read on a phone. site.css stacks them.
for (const table of document.querySelectorAll("article table")) {
  const headings = [...table.querySelectorAll("th")].map((cell) => cell.textContent);
  const longest = headings.length > 2 ? 75 : 90;
  if ([...table.rows].some((row) => row.textContent.length > longest)) table.dataset.wordy = "";
  for (const cell of table.querySelectorAll("td")) cell.dataset.heading = headings[cell.cellIndex];
}

// The theme searches when a key is released, so it would miss a paste by mouse or by touch.
document.querySelector(".md-search__input")?.addEventListener("input", (event) => {
  event.target.dispatchEvent(new KeyboardEvent("keyup"));
});

// A table, a row of tabs or a listing that scrolls sideways must be able to take the keyboard's focus.
function makeScrollersFocusable() {
  const scrollers = ".md-typeset__scrollwrap, .tabbed-labels, pre > code";
  for (const box of document.querySelectorAll(scrollers)) {
    if (box.scrollWidth > box.clientWidth) box.tabIndex = 0;
  }
}
addEventListener("load", makeScrollersFocusable);
addEventListener("resize", makeScrollersFocusable);
