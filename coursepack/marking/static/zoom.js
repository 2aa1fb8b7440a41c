// Zooms, drags and turns what a pane shows.

const STEP = 1.4;
const MOST = 12;
// Limits on the scale at which a drawn diagram is fitted, which keep its text readable.
const [SMALLEST_FIT, LARGEST_FIT] = [0.72, 1.3];

const pictures = (viewer) => viewer.querySelectorAll(":scope > img, :scope > svg");
const shown = (pane) => pane.querySelector(".viewer:not([hidden])");

function fit(viewer) {
  const [across, down] = [viewer.offsetWidth - 18, viewer.offsetHeight - 18];
  for (const picture of pictures(viewer)) {
    const width = picture.naturalWidth ?? picture.dataset.width;
    const height = picture.naturalHeight ?? picture.dataset.height;
    const room = down - (viewer.querySelector("summary")?.offsetHeight ?? 0);
    let whole = viewer.matches(".document") ? across : (room * width) / height || across;
    if (picture.matches("svg")) {
      whole = Math.min(Math.max(whole, width * SMALLEST_FIT), width * LARGEST_FIT);
    }
    picture.style.width = `${Math.min(across, whole) * (viewer.zoom ?? 1)}px`;
  }
}

/** Zoom around the point (x, y), or else around the middle. With no factor, fit the pane. */
function zoomBy(viewer, factor, x, y) {
  const [picture] = pictures(viewer);
  if (!picture) return;
  const frame = viewer.getBoundingClientRect();
  x ??= frame.x + frame.width / 2;
  y ??= frame.y + frame.height / 2;
  const before = picture.getBoundingClientRect();
  viewer.zoom = factor ? Math.min(MOST, Math.max(1 / STEP ** 2, (viewer.zoom ?? 1) * factor)) : 1;
  fit(viewer);
  const after = picture.getBoundingClientRect();
  const grown = after.width / before.width;
  viewer.scrollBy(after.x + (x - before.x) * grown - x, after.y + (y - before.y) * grown - y);
}

export function act(pane, action) {
  const viewer = pane && shown(pane);
  if (!viewer) return;
  if (action === "wide") {
    pane.querySelector("[data-zoom=wide]").ariaPressed = pane.classList.toggle("wide");
  } else if (action === "turn") {
    viewer.turn = (viewer.turn ?? 0) + 1;
    for (const image of viewer.querySelectorAll("img")) {
      image.src = `${image.src.split("?")[0]}?turn=${viewer.turn}`;
    }
  } else {
    zoomBy(viewer, { in: STEP, out: 1 / STEP, fit: null }[action]);
  }
}

function watch(viewer) {
  new ResizeObserver(() => fit(viewer)).observe(viewer, { box: "border-box" });
  new MutationObserver(() => fit(viewer)).observe(viewer, { childList: true });
  viewer.addEventListener("load", () => fit(viewer), true);
  viewer.addEventListener("dblclick", (event) => {
    if (event.target.closest("details")) return;
    zoomBy(viewer, viewer.zoom > 2 ? null : 2.5, event.clientX, event.clientY);
  });
  viewer.addEventListener("wheel", (event) => {
    if (!event.ctrlKey && !event.metaKey) return; // a pinch sets ctrlKey
    event.preventDefault();
    const amount = Math.max(-40, Math.min(40, event.deltaY));
    zoomBy(viewer, Math.exp(-amount / 120), event.clientX, event.clientY);
  });
  viewer.addEventListener("pointerdown", () => (viewer.dragged = 0));
  viewer.addEventListener("pointermove", (event) => {
    if (event.buttons !== 1 || !event.target.closest("img, svg")) return;
    viewer.dragged += Math.abs(event.movementX) + Math.abs(event.movementY);
    viewer.scrollBy(-event.movementX, -event.movementY);
  });
  // Pointing at a class picks out its links.
  viewer.addEventListener("pointerover", ({ target }) => {
    const name = target.closest(".box")?.dataset.name;
    for (const line of viewer.querySelectorAll("polyline")) {
      line.classList.toggle("picked", [line.dataset.from, line.dataset.to].includes(name));
    }
  });
}

document.querySelectorAll(".viewer").forEach(watch);
for (const button of document.querySelectorAll("[data-zoom]")) {
  button.onclick = () => act(button.closest(".pane"), button.dataset.zoom);
}
for (const chooser of document.querySelectorAll(".chooser")) {
  chooser.onchange = () => {
    const viewers = chooser.closest(".pane").querySelectorAll(".viewer");
    viewers.forEach((viewer, index) => (viewer.hidden = index !== chooser.selectedIndex));
  };
}
