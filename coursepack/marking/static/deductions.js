// Works out a mark from its reasons. A field's value is the mark, and then a line for each reason,
// such as "minus 2: The note is thin."

export const markOf = (value) => value.split("\n")[0].trim();
export const reasonsOf = (value) => value.split("\n").slice(1).filter((line) => line.trim());
export const toNumber = (text) => Number(text.replace(",", ".").replace("−", "-"));
export const rounded = (number) => String(Math.round(number * 1e4) / 1e4);

const NUMBER = /^[+\-−]?(\d+([.,]\d*)?|[.,]\d+)(e[+-]?\d+)?$/i;
const wordsOf = (reason) => reason.replace(/^\w+ [\d.]+: /, "");

function pointsOf(reason) {
  const [, sign, points = 0] = reason.match(/^(minus|plus) ([\d.]+): /) ?? [];
  return sign === "minus" ? -points : Number(points);
}

/** Why `text` is no mark for the field, if it is none. */
export function problemWith(field, text) {
  const { most, limit } = field.dataset;
  const [low, high] = most ? [0, Number(most)] : [-limit, Number(limit)];
  const fits = NUMBER.test(text) && toNumber(text) >= low && toNumber(text) <= high;
  return !text || fits ? "" : `“${text}” does not count: it must be from ${low} to ${high}, as one number. Esc undoes it.`;
}

function total(field, reasons, cap = field.dataset.cap) {
  const sum = reasons.reduce((sum, reason) => sum + pointsOf(reason), 0);
  const { most } = field.dataset;
  return most ? Number(most) + Math.max(sum, -cap, -most) : sum;
}

/** The value with `reason` undone, or else with it in place of its rivals, those in its row. */
export function toggled(field, value, reason, rivals) {
  const { most } = field.dataset;
  const before = reasonsOf(value);
  const others = before.filter((each) => !rivals.map(wordsOf).includes(wordsOf(each)));
  const after = before.includes(reason) ? others : [...others, reason];
  // A mark that was typed moves by what the button is worth. Release 1.1.0 applied no cap.
  const mark = markOf(value) && !problemWith(field, markOf(value)) ? toNumber(markOf(value)) : NaN;
  const isTyped = !isNaN(mark) && mark !== total(field, before, Infinity);
  const points = total(field, after) + (isTyped ? mark - total(field, before) : 0);
  if (most) return [rounded(Math.min(most, Math.max(0, points))), ...after].join("\n");
  return points || after.length ? [rounded(points), ...after].join("\n") : "";
}

/** The value with a typed mark. An empty mark, full marks and no adjustment have no reasons. */
export function retyped(field, value, text) {
  const keeps = text && toNumber(text) !== Number(field.dataset.most ?? 0);
  return [text, ...(keeps ? reasonsOf(value) : [])].join("\n");
}
