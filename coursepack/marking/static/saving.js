// Sends each change to the server, and keeps it in the browser until the server has it.
//
// A change is {team, column, text, files, seen}. `seen` lists the values that it may replace:
// the one on the page when the typing began, and those that this change has sent since.
// `rejected` is set if the server refused the change, which then waits for the marker.

const PREFIX = "unsaved ";
const RETRY_MS = 1500;
const TYPING_MS = 200;

const keyOf = (change) => `${PREFIX}${change.team} ${change.column}`;

export class Saver {
  changes = new Map();
  failure = ""; // why nothing can be saved just now
  saves = 0;
  #sending = Promise.resolve();
  #timer;

  /** `report(team, state)` is called after each attempt to save. `teams` has each team's key. */
  constructor(teams, report) {
    this.report = report;
    for (const [key, stored] of Object.entries(localStorage)) {
      const change = key.startsWith(PREFIX) && JSON.parse(stored);
      if (change && teams.includes(change.team)) this.changes.set(key, { ...change, rejected: null });
    }
  }

  find(team, column) {
    return this.changes.get(keyOf({ team, column }));
  }

  change(team, column, text, seen, files) {
    const change = this.find(team, column) ?? { team, column, seen: [seen] };
    this.#keep(Object.assign(change, { text, files, rejected: null }));
    this.#later(TYPING_MS);
  }

  /** Settle a conflict in favour of this tab. */
  overwrite(change) {
    this.#keep(Object.assign(change, { seen: [change.rejected.theirs], rejected: null }));
    this.flush();
  }

  drop(change) {
    this.changes.delete(keyOf(change));
    // Another tab may have a change of its own to the same cell.
    const stored = JSON.parse(localStorage.getItem(keyOf(change)));
    if (stored?.text === change.text) localStorage.removeItem(keyOf(change));
  }

  flush() {
    clearTimeout(this.#timer);
    return (this.#sending = this.#sending.then(() => this.#sendAll()));
  }

  #keep(change) {
    this.changes.set(keyOf(change), change);
    localStorage.setItem(keyOf(change), JSON.stringify(change));
  }

  #later(delay) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.flush(), delay);
  }

  async #sendAll() {
    let change;
    while ((change = [...this.changes.values()].find((each) => !each.rejected))) {
      try {
        const state = await this.#send(change);
        this.failure = "";
        this.report(change.team, state);
      } catch (error) {
        this.failure = error instanceof TypeError ? "The server does not answer." : error.message;
        this.report();
        return this.#later(RETRY_MS);
      }
    }
  }

  async #send(change) {
    const { team, column, text, files } = change;
    const [expected] = change.seen;
    // Recorded before sending, since the server may save the value and stop before it answers.
    change.seen = [...new Set([...change.seen, text.trim()])];
    this.#keep(change);
    const [status, state] = await post(team, { [column]: text }, { [column]: expected }, files);
    const now = state.cells[column];
    if (status === 200) {
      this.saves += 1;
      change.seen = [now];
      if (change.text === text) this.drop(change);
      else this.#keep(change);
    } else if (status === 409 && now !== expected && change.seen.includes(now)) {
      change.seen = [now];
    } else if (change.text === text) {
      change.rejected = { problem: state.problem, theirs: status === 409 ? now : null };
    }
    return state;
  }
}

export function postJson(address, value) {
  const headers = { "Content-Type": "application/json" };
  return fetch(address, { method: "POST", headers, body: JSON.stringify(value) });
}

export async function post(team, cells, seen, files) {
  const response = await postJson(`/team/${team}/marks`, { cells, seen, files });
  const state = await response.json().catch(() => ({}));
  if (!state.cells) throw new Error(state.problem ?? `The server answered ${response.status}.`);
  return [response.status, state];
}
