
// Turns citations into links, to the repository's forge or to an editor.

const EDITORS = {
  "VS Code": (file, line) => `vscode://file${file}:${line}`,
  Cursor: (file, line) => `cursor://file${file}:${line}`,
  Zed: (file, line) => `zed://file${file}:${line}`,
  JetBrains: (file, line) => `idea://open?file=${file}&line=${line}`,
};

// A byte that is not UTF-8 is written \xNN in a path.
const encodePath = (path) =>
  encodeURIComponent(path.toWellFormed())
    .replaceAll("%2F", "/")
    .replace(/%5Cx([89a-f][0-9a-f])/g, "%$1");

function forgeLink(forge, { commit, path, line }) {
  const values = { commit: encodeURIComponent(commit), path: encodePath(path ?? ""), line };
  // A rendered document has no lines to jump to.
  const source = /\.(md|markdown|mdx|rst|ipynb)$/i.test(path) ? "?plain=1" : "";
  const pattern = path ? forge.file + (line ? source + forge.line : "") : forge.commit;
  return forge.url + pattern.replace(/\{(\w+)\}/g, (_, name) => values[name]);
}

function editorLink(editor, folder, { path, line }) {
  const isWindows = /^[A-Za-z]:/.test(folder);
  const root = isWindows
    ? `/${folder.slice(0, 2)}${encodePath(folder.slice(2).replaceAll("\\", "/"))}`
    : encodePath(folder);
  return EDITORS[editor](`${root}/${encodePath(path)}`, line ?? 1);
}

function linkCitations(article, repo, opener) {
  for (const link of $$(".cite, .tiles a", article)) {
    const place = { commit: repo.commit, ...link.dataset };
    link.removeAttribute("target");
    if (place.path && opener in EDITORS) {
      link.href = editorLink(opener, repo.path, place);
    } else if (repo.forge) {
      Object.assign(link, { href: forgeLink(repo.forge, place), target: "_blank" });
    } else {
      link.title = `git show ${place.commit}`;
    }
  }
}

function offerOpeners(select, repo) {
  const editors = Object.keys(EDITORS).map((name) => new Option(name));
  const forge = repo.forge ? [new Option(repo.forge.name, "forge")] : [];
  // The first is the default, and a forge cannot show what was never pushed.
  select.replaceChildren(...(repo.isPushed ? [...forge, ...editors] : [...editors, ...forge]));
  select.value = remembered("opener");
  select.selectedIndex = Math.max(select.selectedIndex, 0);
}
