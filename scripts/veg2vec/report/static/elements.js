const byId = (id) => document.getElementById(id);
const readable = (token) => token.replaceAll("_", " ");

// Children are appended as nodes or as text, never parsed, so the corpus's words cannot become markup.
function element(tag, attributes = {}, ...children) {
  const isGraphic = ["svg", "path", "text", "title"].includes(tag);
  const node = isGraphic ? document.createElementNS("http://www.w3.org/2000/svg", tag) : document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.append(...children);
  return node;
}

function wordButton(label, onChoose) {
  const button = element("button", { type: "button", class: "word" }, label);
  button.addEventListener("click", () => onChoose(label));
  return button;
}

function tableRow(cells, firstNumber = Infinity) {
  const cell = (content, i) => element("td", i >= firstNumber ? { class: "number" } : {}, ...[content].flat());
  return element("tr", {}, ...cells.map(cell));
}

function downloadCsv(name, rows) {
  const literal = (text) => (/^\s*[=+\-@]/.test(text) ? `'${text}` : text);
  const cell = (value) => (typeof value === "string" ? `"${literal(value).replaceAll('"', '""')}"` : value);
  const text = rows.map((row) => row.map(cell).join(",")).join("\r\n");
  const href = URL.createObjectURL(new Blob(["\ufeff", text], { type: "text/csv" }));
  element("a", { href, download: name }).click();
  URL.revokeObjectURL(href);
}
