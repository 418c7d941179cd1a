"""Throwaway packs and projects."""

import json
import textwrap

HEAD = "id: probe\nsummary: A probe\nmessage: Found {name}.\nwhy: Because.\nfix: Mend it.\n"


def write(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        data = textwrap.dedent(content).encode() if isinstance(content, str) else content
        (folder / name).write_bytes(data)
    return folder


def make_pack(folder, body, **other_rules):
    """A pack `mine` with the rule `probe`, whose body starts on line 6 of its file."""
    files = {"pack.yaml": "format: 1\nname: mine\nsummary: Mine\n"}
    for name, text in {"probe": body, **other_rules}.items():
        text = textwrap.dedent(text).lstrip("\n")
        files[f"rules/{name}.yaml"] = HEAD.replace("id: probe", f"id: {name}") + text
    return write(folder / "mine", files)


def matches(cli, folder, body, files):
    """What `rules run --json` gives for one rule."""
    pack, project = make_pack(folder, body), write(folder / "project", files)
    result = cli("rules", "run", project, "--rules", pack, "--rule", "mine/probe", "--json")
    assert (result.exit_code, result.stderr) == (0, "")
    return json.loads(result.stdout)
