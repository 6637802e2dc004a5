const PUBMED = "https://pubmed.ncbi.nlm.nih.gov/";

function foodPanel(food, onChoose) {
  const link = (href, text) => element("a", { href, target: "_blank", rel: "noreferrer" }, text);
  const papers = (pmids) => pmids.flatMap((pmid) => [link(`${PUBMED}${pmid}/`, pmid), " "]);
  const words = (names) => names.flatMap((name, i) => [i ? ", " : "", wordButton(name, onChoose)]);
  const part = (heading, remark, ...content) => [element("h3", {}, heading), element("p", { class: "muted" }, remark), ...content];
  const table = (header, rows) =>
    rows.length
      ? element("table", {}, element("tr", {}, ...header.map((name) => element("th", {}, name))), ...rows.map((row) => tableRow(row)))
      : element("p", {}, "None.");
  const list = (label, names) => (names.length ? [element("p", {}, `${label}: `, ...words(names))] : []);
  const molecules = [...list("Known to contain", food.known), ...list("Model-compiled, not verified", food.compiled)];

  return [
    element("h2", {}, food.name),
    element("p", {}, `${food.about} `, link(`${PUBMED}?term=${encodeURIComponent(food.name)}`, "Search PubMed")),
    ...part("Molecules", "Those that the corpus names.", ...(molecules.length ? molecules : [element("p", {}, "None listed.")])),
    ...part(
      "Effects",
      "Named in the same kept abstract, which may report a benefit, a harm or nothing.",
      table(
        ["Effect", "Abstracts", "Since", "PubMed"],
        food.effects.map((row) => [words([row.effect]), row.abstracts, row.first_year ?? "", papers(row.pmids)]),
      ),
    ),
    ...part(
      "Hypotheses",
      "Not yet named together in this corpus. The probability is of a future co-mention, not of a health benefit.",
      table(
        ["Effect", "Probability", "Bridges", "Papers on the bridges"],
        food.hypotheses.map((row) => [
          words([row.effect]),
          row.probability?.toFixed(2) ?? "not calibrated",
          words(row.bridges),
          papers(row.pmids),
        ]),
      ),
    ),
  ];
}
