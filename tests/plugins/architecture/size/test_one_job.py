"""Long files that are, and are not, one job."""

import pytest

from tests.plugins.architecture.size.test_size import VERBS, function, smells

STEPS = ("download", "unpack", "clean", "merge", "score", "rank", "chart", "mail")


def steps():
    return "".join(function(step, step, branches=40) for step in STEPS)


def opcodes():
    arm = "    case {0}:\n      if (c->flags & {0}) op{0}(c);\n      tick(c);\n      break;\n"
    arms = "".join(arm.format(n) for n in range(250))
    return f"void step(Cpu *c) {{\n  switch (c->code) {{\n{arms}    case 255: stop(c);\n  }}\n}}\n"


def protocol(branches=5):
    topics = ("hello", "window", "retry", "goodbye")
    names = ((f"{verb}_{topic}", topic) for topic in topics for verb in VERBS)
    return "".join(function(name, t, branches) + f"    item.state = {t}\n" for name, t in names)


@pytest.mark.parametrize(
    "files",
    [
        {"main.py": steps() + "def main():\n" + "".join(f"    {step}(job)\n" for step in STEPS)},
        {"cpu.c": opcodes()},
        {"server.py": protocol()},
    ],
    ids=["pipeline", "opcodes", "state machine"],
)
def test_one_long_job_is_no_fault(repo, files):
    assert smells(repo, files) == []


def test_a_state_machine_can_outgrow_its_file(repo):
    (smell,) = smells(repo, {"server.py": protocol(branches=12)})
    assert "does 4 separate jobs" in smell.message


def test_the_same_steps_as_separate_commands_are_many_jobs(repo):
    choices = "".join(f"    elif command == '{step}':\n        {step}(job)\n" for step in STEPS)
    main = f"def main():\n    if not command:\n        return\n{choices}"
    (smell,) = smells(repo, {"main.py": steps() + main})
    assert "separate jobs, led by chart, download, unpack, clean and 3 more" in smell.message


def test_an_app_in_one_file_names_its_layers(repo):
    route = "@app.route('/{0}')\n{1}    db.execute('DELETE FROM {0}')\n    bcrypt.checkpw(item)\n"
    names = [(f"{verb}_{topic}", topic) for topic in ("order", "member") for verb in VERBS]
    text = "".join(route.format(name, function(name, topic, 10)) for name, topic in names)
    (smell,) = smells(repo, {"app.py": text})
    assert "mixes routes, database queries and sign-in in 2 separate jobs" in smell.message


@pytest.mark.parametrize(
    ("line", "layer"),
    [
        ("const rows = await api.get('/rows', { page });", "network requests"),
        ("api.get('/rows', async (request, reply) => reply.send(rows));", "routes"),
    ],
)
def test_calling_an_api_is_not_serving_it(repo, line, layer):
    branches = "".join(f"  if (a.is{n}) {{\n    use({n});\n  }}\n" for n in range(110))
    text = f"async function start(a) {{\n{line}\n{line}\n{branches * 2}}}\n"
    (smell,) = smells(repo, {"main.js": text})
    assert smell.details["layers"] == [layer]


def test_a_components_template_counts_as_its_code(repo):
    section = "{{#if open{0}}}\n<section>\n<h2>{0}</h2>\n<p>\nText\n</p>\n</section>\n{{/if}}\n"
    page = "<script>\nlet user;\n</script>\n" + "".join(map(section.format, range(150)))
    styles = "<script>\nlet user;\n</script>\n<style>\n" + "p { margin: 0 }\n" * 900 + "</style>\n"
    (smell,) = smells(repo, {"Settings.svelte": page, "Plain.svelte": styles})
    assert smell.message.startswith("Settings.svelte has 1,201 lines of code")
    assert smell.fix == "Move each section of Settings.svelte into a component of its own."
    shorter = "<script>\nlet user;\n</script>\n" + "".join(map(section.format, range(110)))
    assert smells(repo, {"Settings.svelte": shorter}) == []
