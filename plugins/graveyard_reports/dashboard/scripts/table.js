
// Sorting, filtering and searching the table.

const templates = new Map($$("template").map((template) => [template.dataset.id, template]));
const rows = $$("tr[data-id]");
const verdictButtons = $$(".counts button");
const [search, language, unsaved] = ["#search", "#language", "#unsaved"].map((id) => $(id));
const sortButtons = $$("thead button");
const USUAL_ORDER = "rank";

const searchable = new Map();
function textOf(row) {
  if (!searchable.has(row)) {
    const reasons = $(".case", templates.get(row.dataset.id).content);
    const cells = `${$(".name", row).textContent} ${$(".decision", row).textContent}`;
    searchable.set(row, `${cells} ${reasons.textContent}`.toLowerCase());
  }
  return searchable.get(row);
}

const chosenVerdicts = () => verdictButtons.filter((b) => b.ariaPressed === "true").map((b) => b.value);

// A column's name, after a minus if it is descending.
function currentOrder() {
  const heading = $("thead [aria-sort]");
  return (heading.ariaSort === "descending" ? "-" : "") + $("button", heading).value;
}

function filterRows() {
  const verdicts = chosenVerdicts();
  const words = search.value.toLowerCase().split(/\s+/).filter(Boolean);
  for (const row of rows) {
    row.hidden = !(
      (!verdicts.length || verdicts.includes(row.dataset.group)) &&
      (!language.value || language.value === row.dataset.language) &&
      (!unsaved.checked || $(".unsaved", row)) &&
      words.every((word) => textOf(row).includes(word))
    );
  }
  for (const body of $$("tbody")) body.hidden = !$("tr[data-id]:not([hidden])", body);
  const shown = rows.filter((row) => !row.hidden).length;
  const isFiltered = verdicts.length || words.length || language.value || unsaved.checked;
  $("#shown").textContent = isFiltered ? `${shown} of ${rows.length}` : "";
  $("#clear").hidden = !isFiltered && currentOrder() === USUAL_ORDER;
  $("#no-match").hidden = shown > 0;
}

function sortRows(wanted) {
  const descending = wanted.startsWith("-");
  const button = sortButtons.find(({ value }) => value === wanted.slice(descending ? 1 : 0));
  if (!button) return sortRows(USUAL_ORDER);
  if (wanted === currentOrder()) return;
  for (const other of $$("thead th")) other.ariaSort = null;
  button.parentElement.ariaSort = descending ? "descending" : "ascending";
  const { compare } = new Intl.Collator("en", { numeric: true });
  const order = ({ dataset: { [button.value]: a } }, { dataset: { [button.value]: b } }) =>
    !a - !b || (descending ? compare(b, a) : compare(a, b)); // Blanks go last either way.
  for (const body of $$("tbody")) body.append(...$$("tr[data-id]", body).sort(order));
}

// The view is the filters and the order, as the parameters that the address keeps.
function currentView() {
  const sort = currentOrder() === USUAL_ORDER ? "" : currentOrder();
  const view = { verdict: chosenVerdicts().join(" "), q: search.value, language: language.value, unsaved: unsaved.checked && "yes", sort };
  return new URLSearchParams(Object.entries(view).filter(([, value]) => value));
}

function showView(view) {
  const verdicts = view.get("verdict")?.split(" ") ?? [];
  for (const button of verdictButtons) button.ariaPressed = String(!button.disabled && verdicts.includes(button.value));
  search.value = view.get("q") ?? "";
  language.value = languages.has(view.get("language")) ? view.get("language") : "";
  unsaved.checked = view.has("unsaved");
  sortRows(view.get("sort") ?? USUAL_ORDER);
  filterRows();
}

function viewChanged() {
  filterRows();
  rewriteAddress();
}

function goTo(place) {
  if (!place.hasAttribute("tabindex")) place.tabIndex = -1;
  place.focus({ preventScroll: true });
  place.scrollIntoView();
}

function startOver(view) {
  showView(new URLSearchParams(view));
  rewriteAddress();
  goTo($("#projects"));
}

const languages = new Set(rows.map((row) => row.dataset.language).filter(Boolean));
language.append(...[...languages].sort().map((name) => new Option(name, name)));

for (const control of [search, language, unsaved]) control.addEventListener("input", viewChanged);
for (const button of sortButtons) {
  button.addEventListener("click", () => {
    const now = button.parentElement.ariaSort;
    const descending = now ? now === "ascending" : "descending" in button.dataset;
    sortRows((descending ? "-" : "") + button.value);
    viewChanged();
  });
}
for (const button of verdictButtons) {
  button.addEventListener("click", () => {
    button.ariaPressed = String(button.ariaPressed !== "true");
    viewChanged();
    if (button.ariaPressed === "true") goTo($("#projects"));
  });
}
$("#clear").addEventListener("click", () => startOver({}));
$("#show-unsaved")?.addEventListener("click", () => startOver({ unsaved: "yes" }));
for (const row of rows) {
  row.addEventListener("click", ({ target }) => {
    if (!target.closest("a") && getSelection().isCollapsed) $("a", row).click();
  });
}
