import pytest

from graveyard.api import UsageError
from graveyard.testing import evidence

TOPICS = ("payment", "email", "avatar", "ticket")
VERBS = ("get", "add", "check", "load", "save", "update", "delete", "reset", "find", "build")
SMALL = "[size]\nfile_lines_by_language = { python = 100 }"


def function(name, topic, branches=5, indent=""):
    lines = [f"def {name}(item):"]
    for number in range(branches):
        lines += [f"    if item.{topic}_{number}:", f"        {topic}_store.{name}_{number}(item)"]
    return "".join(f"{indent}{line}\n" for line in lines)


def module(topics=TOPICS, **options):
    return "".join(function(f"{verb}_{t}", t, **options) for t in topics for verb in VERBS)


def related_jobs(branches):
    """The jobs share a helper, so they are not unrelated."""
    return "".join(
        function(f"{verb}_{topic[0]}{verb}x", topic, branches) + f"    {verb}_helper({verb}_log)\n"
        for topic in TOPICS[:3]
        for verb in VERBS
    )


def tangle(name, blocks):
    block = "    for a in {0}:\n        if a:\n            if a.ok:\n                use({0})\n"
    return f"def {name}():\n" + "".join(block.format(f"{name}_{n}") for n in range(blocks))


def smells(repo, files, config=""):
    repo.commit("Add", files)
    found = evidence(repo.path, config)
    assert not [problem for problem in found.problems if problem.failure]
    sizes = ("architecture/god-file", "architecture/god-class", "architecture/giant-function")
    return [smell for smell in found.smells if smell.rule in sizes]


def test_unrelated_jobs_are_named_with_their_lines(repo):
    (smell,) = smells(repo, {"shop.py": module(), "small.py": "x = 1\n" * 110})
    assert smell.rule == "architecture/god-file"
    assert smell.message == (
        "shop.py has 440 lines of code (80% of the source, complexity 201, changed in 1 commit) "
        "and does 4 separate jobs, led by get_payment, get_email, get_avatar and get_ticket."
    )
    assert smell.fix.startswith("Split the 10 payment functions (get_payment, add_payment and 8")
    assert smell.fix.endswith("out of shop.py:1-110.")
    assert [(each["name"], each["ranges"]) for each in smell.details["clusters"]] == [
        ("get_payment", [[1, 110]]),
        ("get_email", [[111, 220]]),
        ("get_avatar", [[221, 330]]),
        ("get_ticket", [[331, 440]]),
    ]


def test_the_first_step_takes_as_many_small_jobs_as_make_a_difference(repo):
    topics = (*TOPICS, "basket", "coupon", "review", "parcel")
    (smell,) = smells(repo, {"shop.py": module(topics)})
    assert smell.fix == (
        "Split the jobs led by get_payment and get_email, 220 lines in all, out of the file, "
        "starting with shop.py:1-110."
    )


def test_the_first_step_is_not_a_few_helpers_of_one_long_function(repo):
    helpers = "".join(function(f"{verb}_email", "email") for verb in VERBS[:5])
    rows = "RATES = [\n" + "    1,\n" * 400 + "]\n"
    found = smells(repo, {"app.py": tangle("serve", 200) + helpers + rows})
    assert "Split up serve (app.py:1-801) and move its parts out." in [each.fix for each in found]


def test_size_alone_is_not_it(repo):
    files = {
        "invoices.py": module(["invoice"], branches=40),
        "table.py": "ROWS = [\n" + "".join(f"    f({n}),\n" for n in range(1500)) + "]\n",
        "cpu.py": "".join(f"def op_{n}(c):\n    c.a = {n}\n    c.tick()\n" for n in range(500)),
        "notes.py": module(branches=2) + "# A remark.\n" * 900,
        "tests/test_shop.py": module(),
        "archive/shop.py": module(),
        "vendor/lib/shop.py": module(),
        "bundle.js": "function f(a){if(a){return 1}};" * 7000,
    }
    assert smells(repo, files) == []


def test_inline_tests_do_not_count(repo):
    body = "".join(f"    if x == {n} {{\n        go({n});\n    }}\n" for n in range(300))
    source = f"pub fn a() {{}}\n#[cfg(test)]\nmod tests {{\n#[test]\nfn b() {{\n{body}}}\n}}\n"
    assert smells(repo, {"src/lib.rs": source}) == []


def test_a_catch_all_name_adds_to_the_load(repo):
    text = related_jobs(branches=12)
    found = smells(repo, {"utils.py": text, "billing.py": text + "\n"})
    assert [(s.citations[0].path, s.details["sign"]) for s in found] == [("utils.py", "catch-all")]


@pytest.mark.parametrize(("changed", "is_god"), [("billing.py", True), ("notes.md", False)])
def test_a_file_carries_more_when_the_work_goes_through_it(repo, changed, is_god):
    text = related_jobs(branches=13)
    repo.commit("Start", {"billing.py": text, "rest.py": "x = 1\n" * 2000})
    for number in range(12):
        repo.commit("Work", {changed: f"{text}RATE = {number}\n"})
    assert len(smells(repo, {})) == is_god


def test_the_limit_is_a_setting_for_each_language(repo):
    files = {"shop.py": module(branches=3)}
    assert smells(repo, files, SMALL.replace("python", "go")) == []
    assert [smell.details["lines"] for smell in smells(repo, files, SMALL)] == [280]


def test_a_limit_must_be_positive(repo):
    with pytest.raises(UsageError, match="file_lines"):
        smells(repo, {"a.py": "x = 1"}, "[size]\nfile_lines = 0")


def test_the_file_that_changes_most_ranks_first(repo):
    repo.commit("Start", {"a.py": module(branches=6), "b.py": module()})
    repo.commit("Change", {"b.py": module() + "x = 1\n"})
    found = smells(repo, {"b.py": module() + "x = 2\n"})
    ranks = {s.citations[0].path: (s.details["rank"], s.details["commits"]) for s in found}
    assert ranks == {"b.py": (1, 3), "a.py": (2, 1)}


def test_a_script_with_no_functions(repo):
    script = "".join(f"if step_{n}():\n    finish({n})\n" for n in range(320))
    (smell,) = smells(repo, {"run.py": script})
    assert "makes 320 of its decisions outside any named function" in smell.message


def test_a_script_of_checks_is_no_god_file(repo):
    script = "".join(f"if step_{n}():\n    check({n})\n" for n in range(320))
    (smell,) = smells(repo, {"selftest.py": script, "contest.py": script.replace("check", "win")})
    assert smell.citations[0].path == "contest.py"


def test_a_file_that_is_one_function_is_one_smell(repo):
    (smell,) = smells(repo, {"game.py": tangle("play", 110)})
    assert (smell.rule, smell.details["sign"]) == ("architecture/god-file", "one-function")


def test_a_god_class_is_reported_unless_its_file_is(repo):
    files = {
        "small.py": "class Shop:\n" + module(TOPICS[:3], indent="    "),
        "large.py": "class Mall:\n" + module(indent="    "),
        "focused.py": "class Invoices:\n" + module(["invoice"], indent="    ") * 3,
    }
    found = {smell.citations[0].path: smell for smell in smells(repo, files)}
    assert {path: smell.rule for path, smell in found.items()} == {
        "small.py": "architecture/god-class",
        "large.py": "architecture/god-file",
    }
    assert found["small.py"].message == (
        "Shop has 30 methods with a total complexity of 180, "
        "and does 3 separate jobs, led by get_payment, get_email and get_avatar."
    )


def test_the_giant_functions_of_a_file_are_one_smell(repo):
    text = tangle("lesser", 63) + tangle("greater", 70) + tangle("modest", 55)
    (smell,) = smells(repo, {"board.py": text})
    assert smell.message == (
        "greater is 281 lines long, with complexity 211 and nesting 3 deep; lesser has 253."
    )
    assert [citation.line for citation in smell.citations] == [254, 1]


def test_a_flat_function_is_giant_at_half_as_long_again(repo):
    def flat(steps):
        return "def run(a):\n" + "".join(
            f"    if a > {n}:\n        use({n})\n" for n in range(steps)
        )

    (smell,) = smells(repo, {"long.py": flat(190), "shorter.py": flat(180)})
    assert smell.citations[0].path == "long.py"


def test_a_long_switch_and_a_module_in_a_closure_are_not_giant(repo):
    arms = "".join(f"    case {n}:\n      op({n});\n      break;\n" for n in range(140))
    inner = "".join(
        f"  function f{n}(a) {{\n    for (b of a) if (b) if (c) g();\n  }}\n" for n in range(90)
    )
    files = {
        "cpu.js": f"function step(code) {{\n  switch (code) {{\n{arms}  }}\n}}\n",
        "lib.js": f"function make() {{\n{inner}}}\n",
    }
    assert smells(repo, files) == []


def test_one_long_job_in_one_function_is_no_god_file(repo):
    (smell,) = smells(repo, {"parser.py": tangle("parse", 110)})
    assert smell.rule == "architecture/giant-function"


def test_opcodes_are_a_table_however_they_are_written(repo):
    branches = "".join(f"    elif op == {n:#x}:\n        cpu.do_{n}()\n" for n in range(1, 256))
    arms = "".join(f"        {n:#x} =>\n            cpu.do_{n}(),\n" for n in range(256))
    files = {
        "cpu.py": f"def step(cpu, op):\n    if op == 0:\n        return\n{branches}",
        "cpu.rs": f"fn step(cpu: Cpu, op: u8) {{\n    match op {{\n{arms}    }}\n}}\n",
    }
    assert smells(repo, files) == []


def test_a_catalogue_of_small_classes_is_no_god_file(repo):
    classes = (
        f"class {verb.title()}{topic.title()}:\n"
        + function(f"{verb}_{topic}", topic, indent="    ")
        for topic in TOPICS
        for verb in VERBS
    )
    assert smells(repo, {"items.py": "".join(classes)}) == []
