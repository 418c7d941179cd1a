
// The system's light or dark, unless the reader has switched.

const root = document.documentElement;
root.dataset.theme = remembered("theme") ?? "system";

$("#theme").addEventListener("click", () => {
  const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  const other = system === "dark" ? "light" : "dark";
  root.dataset.theme = root.dataset.theme === other ? "system" : other;
  remembered("theme", root.dataset.theme);
});
