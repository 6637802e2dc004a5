// The address's fragment holds the whole view, so a link restores it.
const data = JSON.parse(byId("data").textContent);
const vocabulary = new Vocabulary(data.vocabulary);
const foodOfRow = new Map(data.foods.flatMap((food) => food.rows.map((row) => [row, food])));
const FIELDS = ["word", "minus", "plus", "kind", "naming", "colour", "size"];
const WHOLE_MAP = { x: 0.5, y: 0.5, zoom: 1 };
const DEFAULTS = { word: data.example, minus: "", plus: "", kind: "", naming: "common", colour: "group", size: "count", ...WHOLE_MAP };
const ANSWERS = 20;

let state, answers, addressTimer;
const map = new FoodMap(byId("map"), byId("legend"), data.map, { onMove: update, onOpen: choose });

function choose(word) {
  update({ word, minus: "", plus: "" });
}

function update(changes) {
  state = { ...state, ...changes };
  for (const field of FIELDS) if (byId(field).value !== state[field]) byId(field).value = state[field];
  const food = foodOfRow.get(vocabulary.find(state.word));
  if (["word", "minus", "plus", "kind"].some((field) => field in changes)) {
    showAnswers();
    byId("food").hidden = !food;
    byId("food").replaceChildren(...(food ? foodPanel(food, choose) : []));
    // Redrawing removes the button that was pressed, which would send a keyboard user back to the top.
    if (document.activeElement === document.body && !("zoom" in changes)) byId("answers").querySelector("button")?.focus({ preventScroll: true });
  }
  map.draw(state, food?.name);
  // Browsers limit how often the address may change, and a drag would pass that limit.
  clearTimeout(addressTimer);
  addressTimer = setTimeout(saveAddress, 200);
}

function showAnswers() {
  const fields = state.minus.trim() && state.plus.trim() ? ["word", "minus", "plus"] : ["word"];
  const rows = fields.map((field) => vocabulary.find(state[field]));
  const unknown = fields[rows.indexOf(undefined)];
  answers = unknown ? [] : vocabulary.nearest(rows, state.kind, ANSWERS);
  byId("status").replaceChildren(...(unknown ? explainUnknown(unknown) : [describe(rows)]));
  const cells = ({ word, kind, score, count }) => [
    wordButton(readable(word), choose),
    kind,
    score.toFixed(2),
    `${count < data.rare ? "rare, " : ""}${count.toLocaleString("en")}`,
  ];
  byId("answers").tBodies[0].replaceChildren(...answers.map((answer) => tableRow(cells(answer), 2)));
  byId("export").disabled = !answers.length;
}

function describe(rows) {
  const [word, minus, plus] = rows.map((row) => readable(vocabulary.words[row]));
  const isRare = rows.some((row) => vocabulary.counts[row] < data.rare);
  return `Nearest to ${minus ? `${word} − ${minus} + ${plus}` : word}${isRare ? ", which is too rare to trust" : ""}.`;
}

function explainUnknown(field) {
  if (!state[field].trim()) return ["Type a food, a compound, an effect or any other word."];
  const suggest = (row) => wordButton(readable(vocabulary.words[row]), (word) => update({ [field]: word }));
  const suggestions = vocabulary.suggest(state[field]).map(suggest);
  const total = vocabulary.words.length.toLocaleString("en");
  return [`“${state[field]}” is not among this page's ${total} words.`, ...(suggestions.length ? [" Try: ", ...suggestions] : [])];
}

function saveAddress() {
  const changed = Object.entries(state).filter(([name, value]) => value !== DEFAULTS[name]);
  const rounded = changed.map(([name, value]) => [name, typeof value === "number" ? value.toFixed(3) : value]);
  history.replaceState(null, "", `#${new URLSearchParams(rounded)}`);
}

function loadAddress() {
  const given = new URLSearchParams(location.hash.slice(1));
  const read = (name, fallback) => {
    const value = given.get(name)?.slice(0, 200);
    if (typeof fallback === "number") return Number.isFinite(parseFloat(value)) ? parseFloat(value) : fallback;
    const options = byId(name).options;
    return value === undefined || (options && ![...options].some((option) => option.value === value)) ? fallback : value;
  };
  update(Object.fromEntries(Object.entries(DEFAULTS).map(([name, fallback]) => [name, read(name, fallback)])));
  byId("analogy").open = Boolean(state.minus || state.plus);
}

async function share() {
  saveAddress();
  try {
    await navigator.clipboard.writeText(location.href);
    byId("status").textContent = "The link is copied.";
  } catch {
    byId("status").textContent = "The address bar holds the link to this view.";
  }
}

for (const field of FIELDS) byId(field).addEventListener("input", (event) => update({ [field]: event.target.value }));
byId("zoom-in").addEventListener("click", () => map.zoomBy(1.4));
byId("zoom-out").addEventListener("click", () => map.zoomBy(1 / 1.4));
byId("zoom-reset").addEventListener("click", () => update(WHOLE_MAP));
byId("share").addEventListener("click", share);
byId("export").addEventListener("click", () => {
  const rows = answers.map(({ word, kind, score, count }) => [word, kind, +score.toFixed(3), count]);
  downloadCsv("nearest-words.csv", [["word", "kind", "score", "count"], ...rows]);
});
byId("names").append(...vocabulary.words.filter((_, row) => vocabulary.kinds[row]).map((word) => new Option(readable(word))));
addEventListener("hashchange", loadAddress);
addEventListener("resize", () => update({}));
loadAddress();
