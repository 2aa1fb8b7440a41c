// Shows each recorded game of the page. It only adds up a record's changes: no rule is played here.
// A record's words may be a student's, so they reach the page as text and never as markup.
(() => {
  const MILLISECONDS = { eventful: 1800, quiet: 350 };
  const ROOMY = 3; // tokens that fit a room at full size
  const MOST_LISTED = 6; // of the rooms that a rule allowed

  function element(tag, className, ...children) {
    const made = Object.assign(document.createElement(tag), { className });
    made.append(...children);
    return made;
  }

  // A room's label is kept on one line.
  function sentence(tag, className, text) {
    const parts = text.split(/(\d-\d-\d)/);
    return element(tag, className, ...parts.map((part, odd) => (odd % 2 ? element("span", "label", part) : part)));
  }

  function verdict({ text, allowed }) {
    const rooms = allowed.length > MOST_LISTED ? `the ${allowed.length} rooms marked ✓` : allowed.join(", ");
    return [sentence("p", "verdict", text), ...(rooms ? [sentence("p", "permitted", `Allowed: ${rooms}`)] : [])];
  }

  function token(game, piece) {
    const kind = game.kinds[piece];
    const made = element("span", `token ${piece < game.party ? "adventurer" : "creature"}`, kind[0] ?? "?");
    return Object.assign(made, { title: kind, role: "img", ariaLabel: kind });
  }

  // For each passage, how every piece stands after it.
  function positionsOf(game) {
    let pieces = [];
    return game.passages.map(({ changes }) => {
      pieces = [...pieces];
      for (const [piece, room, damage, treasure] of changes) pieces[piece] = { room, damage, treasure };
      return pieces;
    });
  }

  class Board {
    constructor(game) {
      this.game = game;
      this.rooms = new Map();
      const [entrance, ...levels] = game.levels.map((labels, depth) => {
        const name = depth ? `Level ${depth}` : "Entrance";
        const rooms = labels.map((label) => this.addRoom(label));
        const level = element("div", depth ? "level" : "strip", element("b", "", name), ...rooms);
        return Object.assign(level, { role: "group", ariaLabel: name });
      });
      this.elsewhere = element("div", "strip", element("b", "", "Not on the map"));
      this.arrows = document.createElementNS("http://www.w3.org/2000/svg", "svg");
      this.arrows.ariaHidden = true;
      this.element = element("div", "board", entrance, ...levels, this.elsewhere, this.arrows);
      this.element.dataset.levels = levels.length;
      this.path = [];
      new ResizeObserver(() => this.drawPath()).observe(this.element);
    }

    addRoom(label) {
      const room = element("div", "", element("small", "", String(label).slice(0, 20)));
      room.dataset.room = label;
      this.rooms.set(label, room);
      return room;
    }

    room(label) {
      if (!this.rooms.has(label)) this.elsewhere.append(this.addRoom(label));
      return this.rooms.get(label);
    }

    show(passage, before, after, breach) {
      for (const stray of this.elsewhere.querySelectorAll(".room")) {
        this.rooms.delete(stray.dataset.room);
        stray.remove();
      }
      for (const room of this.rooms.values()) room.replaceChildren(room.firstChild);
      after.forEach(({ room }, piece) => {
        const acts = piece === passage.piece;
        // One that has just been removed is shown once more, crossed out.
        const place = room ?? (before[piece]?.room && (acts ? passage.path.at(-1) : before[piece].room));
        if (!place) return;
        const shown = token(this.game, piece);
        shown.classList.toggle("acting", acts);
        shown.classList.toggle("removed", !room);
        if (!room) shown.ariaLabel += ", removed";
        this.room(place).append(shown);
      });
      this.path = passage.path.map((label) => this.room(label));
      const allowed = breach?.allowed ?? [];
      for (const [label, room] of this.rooms) {
        room.className = "room";
        room.classList.toggle("stairs", this.game.stairs.includes(label));
        room.classList.toggle("crowded", room.children.length > ROOMY + 1);
        room.classList.toggle("allowed", allowed.includes(label));
      }
      const end = passage.path.at(-1);
      const wrong = (allowed.length && passage.path.slice(1).find((label) => !allowed.includes(label))) || end;
      if (breach && wrong && !allowed.includes(wrong)) this.room(wrong).classList.add("wrong");
      this.elsewhere.hidden = this.elsewhere.children.length === 1;
      this.drawPath();
    }

    drawPath() {
      const origin = this.element.getBoundingClientRect();
      const boxes = this.path.map((room) => room.getBoundingClientRect());
      const centre = (box) => [box.x - origin.x + box.width / 2, box.y - origin.y + box.height * 0.65];
      const arrows = boxes.slice(1).map((box, index) => {
        const [[fromX, fromY], [toX, toY]] = [centre(boxes[index]), centre(box)];
        const angle = Math.atan2(toY - fromY, toX - fromX);
        // It stops at the room's edge, clear of the pieces.
        const short = Math.min(box.width / 2 / Math.abs(Math.cos(angle)), box.height * 0.3 / Math.abs(Math.sin(angle)));
        const [x, y] = [toX - short * Math.cos(angle), toY - short * Math.sin(angle)];
        const barb = (turn) => `${x - 9 * Math.cos(angle + turn)} ${y - 9 * Math.sin(angle + turn)}`;
        return `M${fromX} ${fromY}L${x} ${y}M${barb(0.5)}L${x} ${y}L${barb(-0.5)}`;
      });
      const line = document.createElementNS(this.arrows.namespaceURI, "path");
      line.setAttribute("d", arrows.join(""));
      this.arrows.replaceChildren(line);
    }
  }

  function totals(game, pieces) {
    const row = (piece, text) => element("span", "", token(game, piece), ` ${game.kinds[piece]}: ${text}`);
    const rows = pieces.flatMap(({ room, treasure, damage }, piece) => {
      const kind = game.kinds[piece];
      if (piece < game.party) return row(piece, `${treasure} treasure, ${room ? `${damage} damage` : "removed"}`);
      const left = pieces.filter((other, index) => other.room && game.kinds[index] === kind);
      return game.kinds.indexOf(kind) === piece ? row(piece, `${left.length} left`) : [];
    });
    return [element("div", "party", ...rows.slice(0, game.party)), element("div", "", ...rows.slice(game.party))];
  }

  function mount(root) {
    const game = JSON.parse(root.querySelector("script").textContent);
    const { passages, breach } = game;
    const positions = positionsOf(game);
    const last = passages.length - 1;
    const ends = [...passages.keys()].filter((index) => passages[index].turn !== passages[index + 1]?.turn);
    const board = new Board(game);
    const [now, earlier, status] = [element("div", "now"), element("ol", "earlier"), element("div", "totals")];
    const slider = Object.assign(element("input", ""), { type: "range", min: 0, max: last, ariaLabel: "Step" });
    let at, timer;

    function show(wanted) {
      at = Math.min(Math.max(wanted, 0), last);
      const passage = passages[at];
      const broken = at === breach?.at ? breach : null;
      const heading = `Turn ${passage.turn} of ${passages[last].turn}`;
      slider.value = at;
      slider.ariaValueText = `${heading}: ${passage.lines[0]}`;
      board.show(passage, positions[at - 1] ?? [], positions[at], broken);
      status.replaceChildren(...totals(game, positions[at]));
      now.replaceChildren(element("b", "", heading), ...(broken ? verdict(broken) : []));
      now.append(...passage.lines.map((line) => sentence("p", "", line)));
      const past = passages.slice(0, at).filter((each) => each.turn === passage.turn && each.eventful);
      earlier.replaceChildren(...past.map((each) => sentence("li", "", each.lines.join(" "))));
      story.scrollTop = 0; // or the new step's words could be out of sight, above the earlier ones
      // Not `disabled`, which would throw the keyboard's focus out of the viewer.
      for (const button of backwards) button.ariaDisabled = at === 0;
      for (const button of forwards) button.ariaDisabled = at === last;
    }

    function pause() {
      clearTimeout(timer);
      timer = null;
      play.textContent = "Play";
      now.ariaLive = "polite";
    }

    function playOn() {
      show(at === last ? 0 : at + 1);
      if (at === last || at === breach?.at) return pause();
      play.textContent = "Pause";
      now.ariaLive = "off"; // a screen reader could not keep up
      timer = setTimeout(playOn, MILLISECONDS[passages[at].eventful ? "eventful" : "quiet"]);
    }

    function goTo(index) {
      pause();
      show(index);
    }

    const playOrPause = () => (timer ? pause() : playOn());
    const keys = {
      ArrowLeft: () => goTo(at - 1),
      ArrowRight: () => goTo(at + 1),
      ArrowUp: () => goTo(ends.findLast((end) => end < at) ?? 0),
      ArrowDown: () => goTo(ends.find((end) => end > at) ?? last),
      Home: () => goTo(0),
      End: () => goTo(last),
    };
    const button = (text, onclick, ariaLabel = null) =>
      Object.assign(element("button", "", text), { type: "button", onclick, ariaLabel });
    const backwards = [button("« Turn", keys.ArrowUp, "Previous turn"), button("‹ Piece", keys.ArrowLeft, "Previous piece")];
    const forwards = [button("Piece ›", keys.ArrowRight, "Next piece"), button("Turn »", keys.ArrowDown, "Next turn")];
    const play = Object.assign(button("Play", playOrPause), { className: "play" });
    const controls = element("div", "controls", ...backwards, play, ...forwards, slider);
    if (breach) controls.append(button("The failure", () => goTo(breach.at), "Go to the failure"));
    slider.addEventListener("input", () => goTo(slider.valueAsNumber));
    controls.addEventListener("keydown", (event) => {
      const action = event.key === " " && event.target === slider ? playOrPause : keys[event.key];
      if (!action || event.altKey || event.ctrlKey || event.metaKey) return;
      event.preventDefault();
      action();
    });
    now.role = "status";
    const story = Object.assign(element("div", "story", now, earlier), { tabIndex: 0, role: "group", ariaLabel: "Story" });
    const help = "Circles are Adventurers, squares are Creatures, and stairs join the shaded rooms. " +
      "Keys, on any control: ← and → step by piece, ↑ and ↓ by turn, Home and End jump.";
    root.append(element("div", "screen", controls, board.element, story, status), element("p", "help", help));
    goTo(breach?.at ?? 0);
  }

  document.querySelectorAll(".viewer").forEach(mount);
})();
