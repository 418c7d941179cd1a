import pytest

from tests.plugins.memory.claude import failed_read, pointer, read, write
from tests.systems.support import needs_links


@pytest.fixture(autouse=True)
def a_month_of_transcripts(claude):
    claude.month()


def test_a_plan_changes_nothing_and_extras_need_asking_for(claude):
    claude.entry("dead.md")
    claude.entry("orphan.md")
    write(claude.index, "".join(map(pointer, ["dead.md", "ghost.md", "broken.md"])))
    claude.log(*failed_read(claude.memory / "ghost.md"))
    before = claude.files()

    def reasons(*args):
        return {item["basename"]: item["reason"] for item in claude.json("prune", *args)["plan"]}

    usual = {"dead.md": "dead", "ghost.md": "hallucinated"}
    assert reasons() == usual
    assert reasons("--include", "orphans") == usual | {"orphan.md": "orphan"}
    assert reasons("--include", "broken-pointers") == usual | {"broken.md": "broken-pointer"}
    assert (claude.files(), claude.backups()) == (before, [])


@pytest.mark.parametrize(
    "text",
    [
        "---\ntype: user\n---\n",
        "---\nmetadata:\n  type: 'Feedback'  # mine\n---\n",
        "---\ndescription: never: ever [\ntype: user\n---\n",
        "---\nmetadata: {node_type: memory, type: user}\n---\n",
        "\n---\ntype: user\nNever closed.\n",
        "\ufeff---\r\ntype: user\r\n---\r\n".encode("utf-16-le"),
    ],
)
def test_user_and_feedback_entries_are_kept(claude, text):
    claude.indexed("a.md", "b.md", "feedback_untyped.md")
    claude.entry("a.md", text)
    claude.entry("b.md", "---\ntype: project\n---\ntype: user\n")
    removed, kept = claude.prune_all()
    assert removed == ["b.md"]
    assert "of type" in kept["a.md"]


@pytest.mark.parametrize("name", ["db/a.md", "A", "db/*", "db/", "x.md,a.md", "{memory}/db/a.md"])
def test_exclude_protects(claude, name):
    claude.indexed("db/a.md", "other.md")
    removed, kept = claude.prune_all("--exclude", name.format(memory=claude.memory))
    assert (removed, kept) == (["other.md"], {"db/a.md": "it is excluded"})


def test_a_mistyped_exclude_protects_what_it_resembles(claude):
    entry, _ = claude.indexed("deploy.md", "other.md")
    result = claude.run("prune", "--apply", "--exclude", "delpoy.md")
    assert "matches no entry, so it keeps deploy.md" in result.stderr
    assert claude.files().keys() == {"MEMORY.md", entry.name}


@pytest.mark.parametrize("link", ["[[b]]", "[[Bee Title]]", "[x](./b.md)", "see `b.md`."])
def test_what_a_staying_entry_refers_to_is_kept_and_so_on(claude, link):
    claude.indexed("a.md", "b.md", "c.md", "d.md", "e.md")
    claude.entry("b.md", "---\nname: bee-title\n---\n[[c]] and road.md")
    claude.entry("d.md", "[[e]]")
    claude.entry("e.md", "[[d]] [[a]]")
    claude.log(*read(claude.entry("a.md", link)))
    removed, kept = claude.prune_all()
    assert removed == ["d.md", "e.md"]
    assert kept["c.md"] == "b.md, which stays, refers to it"


@pytest.mark.parametrize(
    "index",
    [
        "```\n- [A](a.md)\n- [Example](example.md)\n```\n",
        "~~~\n- [A](a.md)\n",
        "<!--\n- [A](a.md)\n-->\n",
        "---\n- [A](a.md)\n---\n",
        "Never deploy on Friday. [A](a.md) says why.\n",
        "## [A](a.md)\n",
        "- [A](a.md) — a hook that\n  wraps\n",
        "- [A](a.md)\n  - A rule under it\n",
        "- [A](a.md) <!-- opens\n\n-->\n",
        "- [A](a.md)\n\nRead a.md before any release.\n",
    ],
)
def test_examples_comments_and_prose_are_never_cut(claude, index):
    claude.entry("a.md")
    write(claude.index, index)
    before = claude.files()
    assert "MEMORY.md:" in claude.prune_all()[1]["a.md"]
    assert claude.files() == before


def test_a_line_goes_when_all_its_links_do_and_an_entry_takes_all_its_lines(claude):
    claude.indexed("a.md", "b.md")
    write(claude.index, "# M\n- [A](a.md), [B](b.md)\n- A rule\n- [Again](a.md)")
    assert claude.prune_all()[0] == ["a.md", "b.md"]
    assert claude.files() == {"MEMORY.md": b"# M\n- A rule\n"}


@needs_links
@pytest.mark.parametrize("target", ["../out.md", "{out}", "linked/out.md", "link.md", "../no.md"])
def test_nothing_is_deleted_through_a_pointer_that_leads_out(claude, target):
    out = write(claude.memory.parent / "out.md", "Mine.")
    (claude.memory / "linked").symlink_to(out.parent)
    (claude.memory / "link.md").symlink_to(out)
    write(claude.index, index := f"- [Out]({target.format(out=out)})\n")
    removed, kept = claude.prune_all()
    assert (removed, out.read_text(), claude.index.read_text()) == ([], "Mine.", index)
    assert target.format(out=out) in kept


def test_a_pointer_to_a_file_of_the_project_is_not_broken(claude):
    write(claude.project / "docs/design.md", "Design.")
    write(claude.index, pointer("docs/design.md"))
    assert claude.prune_all()[0] == []
    assert list(claude.findings(status=0)) == ["index-size"]


@needs_links
def test_the_file_behind_a_link_is_kept(claude):
    [entry] = claude.indexed("a.md")
    (claude.memory / "alias.md").symlink_to(entry)
    assert claude.prune_all()[0] == []


@needs_links
def test_a_linked_index_is_not_rewritten(claude, tmp_path):
    claude.indexed("a.md")
    claude.index.symlink_to(claude.index.rename(tmp_path / "shared.md"))
    assert "is a link" in claude.prune_all()[1]["a.md"]


def test_without_an_index_nothing_is_an_orphan_to_prune(claude):
    claude.entry("a.md")
    assert "no MEMORY.md" in claude.prune_all()[1]["a.md"]


@pytest.mark.parametrize(("file", "spelled"), [("a.md", "A.MD"), ("cafe\u0301.md", "caf\xe9.md")])
def test_case_and_unicode_form_do_not_split_an_entry_in_two(claude, file, spelled):
    claude.entry(file)
    write(claude.index, pointer(spelled))
    claude.log(*read(claude.memory / spelled))
    assert claude.categories() == {file: "active"}
    assert claude.prune_all()[0] == []


def test_names_that_differ_only_by_case_are_kept(claude):
    claude.indexed("a.md", "A.md")
    if len(claude.files()) < 3:
        pytest.skip("This file system ignores case.")
    assert claude.prune_all()[0] == []


def test_an_entry_whose_read_failed_is_wanted(claude):
    [entry] = claude.indexed("a.md")
    claude.log(*read(entry, output="File content exceeds the maximum.", error=True))
    assert claude.prune_all() == ([], {"a.md": "a session tried to read it"})


def test_what_claude_md_imports_is_kept(claude):
    entry, _ = claude.indexed("a.md", "b.md")
    write(claude.project / "CLAUDE.md", f"@{entry}\n")
    removed, kept = claude.prune_all()
    assert (removed, "CLAUDE.md" in kept["a.md"]) == (["b.md"], True)


def test_a_subfolder_with_its_own_index_is_kept(claude):
    claude.indexed()
    claude.entry("team/MEMORY.md", pointer("a.md"))
    claude.entry("team/a.md")
    assert claude.prune_all()[0] == []


def test_the_plan_names_dead_entries_that_were_never_loaded(claude):
    claude.indexed("a.md", "z.md")
    write(claude.index, pointer("a.md") + "- a rule\n" * 199 + pointer("z.md"))
    assert "no session saw the pointer: z.md." in claude.run("prune").stderr


KNOWLEDGE = [
    "- The build hangs on arm. Clear the cache first. It is a known bug. See [debugging](a.md)",
    "- Use pnpm here ([why](a.md))",
    "- Staging and production share one Redis: [[a]]",
    "- [Deploys](a.md) — never on a Friday",
    "- [Deploys](a.md) — don't tag by hand",
    "- [Database](a.md): staging on port 5433",
    "- [Database](a.md) — Postgres is the source of truth",
    "- [Tests](a.md) — `make check` first",
    "- [Tests](a.md) — Slow on CI. Shard them",
    "- [Tests](a.md) — when they hang, restart the broker",
    "- [Never force-push main](a.md)",
    "- [Cache](a.md) — Redis caches every session for an hour after the last request",
    "- [缓存](a.md) — 每次部署之前都必须先清空缓存然后再重新启动所有的服务",
    "| [Queue](a.md) | retries stop after 30 s |",
    "- [Deploys](a.md) — Alice approves every release",
    "- [Deploys](a.md) — what matters is that you never deploy on a Friday",
    '- [Deploys](a.md "never on a Friday")',
    "- [[a|never on a Friday]]",
    "- [Style](a.md) — tabs over spaces",
    "- [Runtime](a.md) — Node 18",
    "- [Pakete](a.md) — pnpm statt npm",
    "- [Freitags nie deployen](a.md)",
    "- [Julkaisu](a.md) — tyhjennä välimuisti",
    "- [Paquetes](a.md) — usar pnpm",
    "- [Кэш](a.md) — чистить перед выкладкой",
    "- [Cache](a.md) — Redisは毎回消す",
    "- [배포](a.md) — 금요일 배포 금지",
]
LABELS = [
    "- [Queue](a.md)",
    "- [Old queue](a.md) — notes on the retired broker, 2024",
    "- [Queue](a.md) — how jobs are retried and where they go after that",
    "- [Auth middleware rewrite](a.md) — migration plan from 2024-03-01",
    "- [Старая очередь](a.md) — заметки",
    "- [Phase 2](a.md) — notes on phase 2",
    "1. See [the queue](a.md) for details.",
    "- **Queue**: [[a]] — broker set-up and history",
    "- [User table](a.md) — columns and indexes",
    "## User interface\n- [Theme](a.md) — colours",
    "## Feedback\n## Project\n- [Theme](a.md) — colours",
]
TYPED = [
    ("- [Style](feedback_style.md) — tone", "feedback"),
    ("- [Role](user-role.md) — background", "user"),
    ("- [Style](feedback/style.md)", "feedback"),
    ("- [Style](a.md) (feedback) — tone", "feedback"),
    ("## Feedback\n### Writing\n- [Style](a.md) — tone", "feedback"),
    ("Feedback\n--------\n- [Style](a.md)", "feedback"),
    ("##\tFeedback\n- [Style](a.md)", "feedback"),
    ("- User:\n  - [Editor](a.md)", "user"),
    ("**User preferences**\n- [Editor](a.md)", "user"),
]


@pytest.mark.parametrize("has_file", [True, False])
def test_a_line_with_knowledge_stays_and_a_label_goes(claude, has_file):
    lines = [
        line.replace("a.md", f"k{n}.md").replace("[[a", f"[[k{n}")
        for n, line in enumerate(KNOWLEDGE + LABELS)
    ]
    names = [f"k{n}.md" for n in range(len(lines))]
    if has_file:
        claude.indexed(*names)
    write(claude.index, "\n\n".join(lines))

    removed, kept = claude.prune_all()

    assert set(removed) == set(names[len(KNOWLEDGE) :])
    assert all("may say something of its own" in why for why in kept.values())


@pytest.mark.parametrize(("text", "kind"), TYPED)
def test_a_user_or_feedback_line_stays_though_its_file_is_gone(claude, text, kind):
    write(claude.index, text)
    claude.log(*failed_read(claude.memory / text.partition("](")[2].partition(")")[0]))
    removed, kept = claude.prune_all()
    assert (removed, [f"is of type {kind}" in why for why in kept.values()]) == ([], [True])


def test_a_name_gives_the_type_that_no_front_matter_does(claude):
    claude.indexed("feedback/tone.md", "style_feedback.md", "user-table.md")
    claude.entry("user-table.md", "---\ntype: project\n---\n")
    assert claude.prune_all()[0] == ["user-table.md"]


def test_the_preview_prints_every_line_that_would_go(claude):
    claude.indexed("a.md", "b.md")
    write(claude.index, "- [A](a.md), [B](b.md)\n- A rule\n- [Again](a.md) \x1b\n")
    lines = "  MEMORY.md:1  - [A](a.md), [B](b.md)\n  MEMORY.md:3  - [Again](a.md) \\x1b\n"
    assert f"Lines that would go\n{lines}" in claude.run("prune").stdout
    assert claude.json("prune")["plan"][1]["pointerTexts"] == ["- [A](a.md), [B](b.md)"]
