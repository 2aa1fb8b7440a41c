// The site's search worker, in place of the theme's. That one reads `:`, `-` and `"` as operators,
// but students paste messages and type check numbers. The theme still draws the results.
importScripts("lunr.js");

const [SETUP, READY, QUERY, RESULT] = [0, 1, 2, 3]; // the theme's kinds of message
const WORD = /--[a-z]+|[a-z]{0,4}\d+(?:\.\d+)+|[\p{L}\d_]+/giu;
const SPACED_RULE = /^\s*([a-z]{1,4})[ -]?0?(?=[1-9])(\d)/i; // "R 7", "r-7" or "R07"
const ENTITIES = { "&amp;": "&", "&lt;": "<", "&gt;": ">", "&quot;": '"', "&#x27;": "'" };
const TYPED = 6; // words at most; a longer query was pasted
const FILLER = /^(\d.*|expect(ed)?|times|happened|never|far|beyond|bad|luck|screen|turn)$/;
const TEASER_LENGTH = 260;
const WEAKEST = 0.15; // of the best score: a pasted message shares some word with every section
let sections, index;
const knownRules = new Set(); // from headings such as "R7: Fights"
const isRule = (word) => knownRules.has(word);

// A check's number stands for its rule: "R7.1" is the one word "r7".
const termOf = (word) => word.toLowerCase().replace(/^([a-z]+\d+)\..*/, "$1");
const wordsOf = (text) => text.match(WORD)?.map(termOf) ?? [];
const phraseOf = (text) => ` ${wordsOf(text).join(" ")} `;
const escaped = (text) => text.replace(/[&<>]/g, (sign) => `&#${sign.charCodeAt(0)};`);
const plain = (markup) =>
  markup
    .replace(/<\/?code>/g, "")
    .replace(/(<[^>]*>|\s)+/g, " ")
    .replace(/&[#\w]+;/g, (entity) => ENTITIES[entity] ?? entity);

function setUp(docs) {
  const pages = new Map();
  sections = docs.map((doc) => {
    const [page, anchor = ""] = doc.location.split("#");
    const [title, text] = [plain(doc.title), plain(doc.text)];
    if (/^[A-Z]+\d+: /.test(title)) knownRules.add(termOf(title.split(":")[0]));
    if (!pages.has(page)) pages.set(page, title);
    return {
      title,
      text,
      page,
      pageTitle: pages.get(page),
      location: `${page}#${anchor}`,
      titlePhrase: phraseOf(title),
      textPhrase: phraseOf(text),
      rule: wordsOf(title.split(":")[0]).join(" "),
      // The FAQ's headings quote the messages that they explain.
      quotes: [...title.matchAll(/"([^"]+)"/g)].map((quote) => phraseOf(quote[1])),
    };
  });
  index = lunr((builder) => {
    builder.field("title", { boost: 4 });
    builder.field("text");
    builder.pipeline.remove(lunr.trimmer);
    sections.forEach(({ title, text }, id) => {
      builder.add({ id, title: wordsOf(title), text: wordsOf(text) });
    });
  });
}

// The sections that share words with the query, best first. Its last word may be half typed.
function similar(words) {
  const telling = [...new Set(words)].filter(lunr.stopWordFilter);
  const hits = index.query((query) => {
    query.term(telling);
    query.term(`${words.at(-1)}*`, { usePipeline: false, boost: 0.1 });
  });
  return strongest(hits);
}

// The same for a message that was pasted without its rule's number. It is most likely about a rule,
// and its figures and the grader's turns of phrase say nothing of which.
function similarToMessage(words) {
  const telling = [...new Set(words)].filter((word) => lunr.stopWordFilter(word) && !FILLER.test(word));
  const hits = index.query((query) => {
    query.term(telling, { fields: ["text"] });
    query.term(telling, { fields: ["title"], boost: 0.3 });
  });
  for (const hit of hits) if (isRule(sections[hit.ref].rule)) hit.score *= 3;
  return strongest(hits.sort((a, b) => b.score - a.score));
}

function strongest(hits) {
  return hits.filter((hit) => hit.score >= WEAKEST * hits[0].score).map((hit) => sections[hit.ref]);
}

// The sections that explain a message in the query: the fullest quotation first, then the earliest.
function explaining(phrase) {
  const found = sections.flatMap((section) =>
    section.quotes
      .filter((quote) => phrase.includes(quote))
      .map((quote) => ({ section, words: wordsOf(quote).length, at: phrase.indexOf(quote) })),
  );
  return found.sort((a, b) => b.words - a.words || a.at - b.at).map(({ section }) => section);
}

function ranked(words) {
  const phrase = ` ${words.join(" ")} `;
  const rules = words.filter((word) => isRule(word) && !phrase.includes(` ${word} ok `));
  const alike = words.length > TYPED ? similarToMessage(words) : similar(words);
  const all = [...alike, ...sections];
  return new Set([
    ...explaining(phrase),
    ...rules.flatMap((rule) => sections.filter((section) => section.rule === rule)),
    ...all.filter((section) => section.titlePhrase.includes(phrase)),
    ...all.filter((section) => section.textPhrase.includes(phrase)),
    ...alike,
  ]);
}

function marked(text, words) {
  const mark = (word) => (words.includes(termOf(word)) ? `<mark>${word}</mark>` : escaped(word));
  return text.replace(new RegExp(`${WORD.source}|[&<>]`, "giu"), mark);
}

function teaser(text, words) {
  const hit = [...text.matchAll(WORD)].find(([word]) => words.includes(termOf(word)));
  const start = hit?.index > TEASER_LENGTH / 2 ? text.indexOf(" ", hit.index - 60) : 0;
  const end = text.indexOf(" ", start + TEASER_LENGTH);
  const part = end < 0 ? text.slice(start) : `${text.slice(start, end)} …`;
  return marked(start > 0 ? `…${part}` : part, words);
}

// A group for each page, as the theme draws them. It takes a group's last item for the heading,
// which leads to the best section too, and not to the top of the page.
function search(query) {
  const joined = wordsOf(query.replace(SPACED_RULE, "$1$2"));
  const words = isRule(joined[0]) ? joined : wordsOf(query);
  if (!words.length) return [];
  const shown = words.length > TYPED ? [] : words.filter(lunr.stopWordFilter);
  // The theme marks these on the page, even inside a word, so it would mark the R1 of R16.
  const terms = Object.fromEntries(shown.filter((word) => !isRule(word)).map((word) => [word, true]));
  const groups = new Map();
  [...ranked(words)].forEach(({ page, pageTitle, location, title, text }, rank) => {
    const item = { location, terms, score: 1000 - rank };
    if (!groups.has(page)) groups.set(page, [{ ...item, title: escaped(pageTitle), text: "" }]);
    groups.get(page).splice(-1, 0, { ...item, title: marked(title, shown), text: teaser(text, shown) });
  });
  return [...groups.values()];
}

addEventListener("message", ({ data: { type, data } }) => {
  if (type === SETUP) {
    setUp(data.docs);
    postMessage({ type: READY });
  } else if (type === QUERY) {
    postMessage({ type: RESULT, data: { items: search(data) } });
  }
});
