"""Each way in which memory-graveyard 0.3.1 deletes a memory that is in use."""

import pytest

from tests.plugins.memory.claude import call, key_of, read, record, write
from tests.systems.support import needs_links


def assert_only_the_dead_one_goes(claude):
    assert claude.categories() == {"live.md": "active", "dead.md": "dead"}
    assert claude.prune_all()[0] == ["dead.md"]
    assert set(claude.files()) == {"MEMORY.md", "live.md"}


@pytest.fixture
def live(claude):
    claude.month()
    return claude.indexed("live.md", "dead.md")[0]


def test_1_a_project_with_no_logs_loses_nothing(claude):
    claude.indexed("live.md", "dead.md")
    claude.entry("orphan.md")
    write(claude.index, claude.index.read_bytes() + b"- [Gone](gone.md)\n")
    claude.log(key="-other", cwd="/other")
    before = claude.files()
    removed, kept = claude.prune_all()
    assert (removed, claude.files(), claude.backups()) == ([], before, [])
    assert set(kept) == {"live.md", "dead.md", "orphan.md", "gone.md"}
    assert all("no transcripts" in why for why in kept.values())
    assert "Dead (" not in claude.run().stdout


@pytest.mark.parametrize("content", ["", "not json\n", '{"type":"summary"}\n'])
def test_1_logs_with_no_dated_record_are_no_logs(claude, content):
    claude.indexed("a.md")
    write(claude.memory.parent / "s.jsonl", content, age=0)
    assert claude.prune_all()[0] == []


def test_1_logs_from_before_the_window_are_no_logs(claude):
    claude.indexed("a.md")
    for start in range(35, 50):
        claude.log(start=start)
    assert claude.prune_all()[0] == []


@pytest.mark.parametrize("by", ["mtime", "modified"])
def test_2_an_entry_written_moments_ago_is_kept(claude, live, by):
    if by == "mtime":
        live.write_text("New.\n")
    else:
        claude.entry("live.md", f"---\nmetadata:\n  modified: {record('x')['timestamp']}\n---\n")
    removed, kept = claude.prune_all()
    assert removed == ["dead.md"]
    assert "within the last 30 days" in kept["live.md"]


@pytest.mark.parametrize("tool", ["Edit", "Write", "MultiEdit", "mcp__files__read"])
def test_2_an_edit_or_any_file_tool_is_a_use(claude, live, tool):
    claude.log(*call(tool, {"file_path": str(live), "content": "See dead.md"}))
    assert_only_the_dead_one_goes(claude)


@pytest.mark.parametrize("name", ["s/subagents/agent-1.jsonl", "s/subagents/a/b/agent-2.jsonl"])
def test_3_a_read_by_a_subagent_is_a_use(claude, live, name):
    claude.log(*read(live), name=name)
    assert_only_the_dead_one_goes(claude)


def test_4_a_read_from_a_worktree_is_a_use(claude, live, tmp_path):
    claude.log(*read(live), key=key_of(tmp_path / "tree"), cwd=tmp_path / "tree")
    assert_only_the_dead_one_goes(claude)


@pytest.mark.parametrize(
    "command",
    [
        "cat {memory}/live.md",
        'cd "{memory}" && head -5 live.md',
        "cd {memory}/.. ; cat memory/live.md",
        "cat {memory}/li*.md",
        "cat ~/claude/projects/*/memory/live.md",
        "python -c \"print(open('{memory}/live.md').read())\"",
    ],
)
def test_5_a_read_by_bash_is_a_use(claude, live, command):
    claude.log(*call("Bash", {"command": command.format(memory=claude.memory)}))
    assert_only_the_dead_one_goes(claude)


def test_5_a_shell_command_that_exits_1_still_used_the_file(claude, live):
    claude.log(*call("Bash", {"command": f"grep -c x {live}"}, "Exit code 1", error=True))
    assert_only_the_dead_one_goes(claude)


@pytest.mark.parametrize("way", ["file", "folder", "bash", "ancestor"])
def test_5_a_match_by_grep_is_a_use(claude, live, way):
    tool, given, output = {
        "file": ("Grep", {"pattern": "x", "path": str(live)}, "1:x"),
        "folder": ("Grep", {"pattern": "x", "path": str(claude.memory)}, "Found 1 file\nlive.md"),
        "bash": ("Bash", {"command": f"cd {claude.memory}; grep -r x ."}, "./live.md:x"),
        "ancestor": ("Grep", {"pattern": "x", "path": str(claude.dir)}, str(live)),
    }[way]
    use, result = call(tool, given, output)
    claude.log(use, result | {"toolUseResult": {"mode": "content", "filenames": []}})
    assert_only_the_dead_one_goes(claude)


def test_5_automatic_recall_is_a_use(claude, live):
    recalled = {"type": "relevant_memories", "memories": [{"path": str(live), "content": "x"}]}
    claude.log(record("attachment", attachment=recalled))
    assert claude.rows()["live.md"]["usedBy"] == {"recall": 1}
    assert_only_the_dead_one_goes(claude)


def test_6_a_file_that_says_does_not_exist_was_still_read(claude, live):
    claude.log(*read(live, output="File does not exist. That error means a stale mount."))
    assert_only_the_dead_one_goes(claude)


@needs_links
@pytest.mark.parametrize("spelling", ["claude", "./shop/../claude", "link", "~/claude"])
def test_7_a_relative_or_linked_claude_dir_sees_the_reads(
    claude, live, tmp_path, monkeypatch, spelling
):
    claude.log(*read(live))
    (tmp_path / "link").symlink_to(claude.dir)
    monkeypatch.chdir(tmp_path)
    claude.dir = spelling
    assert_only_the_dead_one_goes(claude)


@pytest.mark.parametrize("days", ["0", "-3"])
def test_7_an_empty_window_is_refused(claude, live, days):
    assert "--days" in claude.run("prune", "--apply", "--days", days, status=2).stderr
    assert live.exists()


def test_8_an_unindexed_file_that_was_read_is_no_orphan_to_prune(claude):
    claude.indexed()
    claude.month()
    claude.entry("unread.md")
    claude.log(*read(claude.entry("used.md")))
    assert claude.categories() == {"used.md": "missing"}
    assert claude.prune_all()[0] == ["unread.md"]


@pytest.mark.parametrize(
    "line",
    [
        "- [A](my_note.md) - hook",
        "- [A](my_note.md): hook",
        "* [A](my_note.md) — hook",
        "      - [A](my_note.md) — hook",
        "- [A](./my_note.md)",
        "- [A](my_note.md#anchor)",
        "- [A](my%5Fnote.md)",
        "- [A](two%20words.md)",
        "- [A](two words.md)",
        "- [A](<two words.md> 'tip')",
        "- [[my_note]]",
        "- [[my-note|alias]]",
        "- [B](https://example.org) and [A](my_note.md)",
        "1. **[A [b]](my_note.md)**",
        "| [A](my_note.md) | hook |",
        "- `my_note.md`: hook",
        "[a]: my_note.md",
        "- [A](../memory/my_note.md)",
        "- [A]({memory}/my_note.md)",
        "- [A](.\\my_note.md)",
    ],
)
def test_8_a_file_behind_any_pointer_spelling_is_no_orphan(claude, line):
    entry = claude.entry("two words.md" if "words" in line else "my_note.md")
    write(claude.index, f"# Memory\n\n{line.format(memory=claude.memory)}\n")
    claude.log(*read(entry))
    assert claude.categories() == {entry.name: "active"}
    assert list(claude.findings(status=0)) == ["index-size"]


@pytest.mark.parametrize("other", ["[L](live.md)", "[[live]]", "live.md", "[W](https://a.example)"])
def test_8_a_line_with_another_link_is_not_removed(claude, live, other):
    write(claude.index, f"- [D](dead.md), and {other}\n")
    claude.log(*read(live))
    before = claude.files()
    assert "shares MEMORY.md:1" in claude.prune_all()[1]["dead.md"]
    assert claude.files() == before


@needs_links
@pytest.mark.parametrize("link", ["notes", ".claude/memory"])
def test_a_read_through_a_link_in_the_project(claude, link):
    claude.indexed("read.md", "shown.md", "dead.md")
    claude.month()
    (claude.project / ".claude").mkdir()
    (claude.project / link).symlink_to(claude.memory)
    shown = call("Bash", {"command": f"cat {link}/shown.md"})
    claude.log(*read(claude.project / link / "read.md"), *shown)
    assert claude.prune_all()[0] == ["dead.md"]


@pytest.mark.parametrize("search", ["grep -rh", "grep -r -hi", "rg --no-filename"])
def test_a_search_that_does_not_say_which_file_it_quotes(claude, search):
    claude.indexed("a.md")
    claude.log(*call("Bash", {"command": f"{search} fact {claude.memory}"}, output="A fact."))
    assert claude.categories() == {"a.md": "active"}
