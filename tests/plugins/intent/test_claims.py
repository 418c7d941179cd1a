from textwrap import dedent

import pytest

BODY = "".join(f"    if rows[{n}]:\n        print({n})\n" for n in range(20))


def statuses(facts, kind):
    return {claim.text: claim.status for claim in facts.claims if claim.kind == kind}


def only(facts, kind):
    [claim] = [claim for claim in facts.claims if claim.kind == kind]
    return claim


def test_paths_in_a_drawing_of_the_tree(intent):
    readme = """\
        # Shop
        ## Structure
        ```
        shop/
        ├── app.py
        ├── core/
        │   ├── cart.py
        │   ├── empty.py
        │   ├── gone.py     # Takes orders
        │   ├── later.py    # planned
        │   └── version.py
        └── shop.db
        ```
    """
    files = {"core/cart.py": "x = 1\n", "core/empty.py": "", ".gitignore": "version.py\n"}
    assert statuses(intent(dedent(readme), files), "path") == {
        "app.py": "supported",
        "core/cart.py": "supported",
        "core/empty.py": "contradicted",
        "core/gone.py": "contradicted",
        "core/version.py": "unverifiable",
    }


def test_examples_plans_and_files_to_make_are_not_claims(intent):
    readme = """\
        # Shop
        Create `core/local_rules.py` first.

        Pass `core/your_plugin.py` or `other/tool.py`.

        Save this as demo.py, then run:
        ```
        python demo.py
        ```
        ## Roadmap
        `core/search.py` searches.
    """
    assert intent(dedent(readme), {"core/cart.py": "x = 1\n"}).claims == ()


def test_a_deleted_file_cites_the_commit_that_deleted_it(intent, repo):
    repo.commit("Start", {"serve.py": "import http\n"})
    removal = repo.commit("Tidy", {"serve.py": None})
    claim = only(intent("# Shop\n\nThe server is `serve.py`.\n"), "path")
    assert (claim.status, claim.citation.line) == ("contradicted", 3)
    assert claim.evidence[0].commit == removal


def test_commands(intent):
    commands = {
        "npm run dev": "supported",
        "npm run deploy": "contradicted",
        "make check": "supported",
        "make release": "contradicted",
        "python app.py": "supported",
        "python train.py": "contradicted",
        "pip install -r requirements.txt": "contradicted",
        "docker compose up": "contradicted",
    }
    files = {"package.json": '{"scripts": {\n"dev": "vite"}}', "Makefile": "all check:\n\ttrue\n"}
    facts = intent("\n".join(["# Shop", "```sh", *commands, "```"]), files)
    assert statuses(facts, "command") == commands
    assert facts.claims[0].evidence[0].label == "package.json:2"


def test_names_in_usage_examples(intent):
    readme = """\
        # Shop
        ```python
        from shop import Cart, Till, TAX
        from flask import Flask
        ```
    """
    files = {
        "shop/__init__.py": "__all__ = ['Till']\nTAX = 2\nclass Cart: ...\nclass Tiller: ...\n"
    }
    assert statuses(intent(dedent(readme), files), "import") == {
        "Cart from shop": "supported",
        "Till from shop": "contradicted",
        "TAX from shop": "supported",
    }


def test_technologies(intent):
    readme = "# Shop\nLike Django, but small.\n## Stack\n- Flask\n- Redis\n- Kafka (optional)\n"
    facts = intent(readme, {"requirements.txt": "flask\n"})
    assert statuses(facts, "technology") == {"Flask": "supported", "Redis": "contradicted"}


def test_a_capability_needs_code_and_not_just_talk_or_a_dependency(intent):
    readme = "# Shop\nRecommends tea with deep learning.\n"
    talk = '# uses torch\nprint("we pick your tea with torch and love")\n'
    claim = only(intent(readme, {"pick.py": talk, "requirements.txt": "torch\n"}), "capability")
    assert (claim.status, claim.evidence[0].label) == ("contradicted", "requirements.txt:1")
    claim = only(intent(readme, {"pick.py": talk + "import torch\n"}), "capability")
    assert (claim.status, claim.evidence[0].label) == ("supported", "pick.py:3")


def test_a_capability_is_not_denied_when_it_is_a_hope_or_may_be_remote(intent):
    pitch = "# Shop\nAn AI-powered shop.\n"
    assert only(intent(pitch + "\nWork in progress.\n"), "capability").status == "unverifiable"
    remote = {"ask.py": "import requests\nrequests.post(URL)\n"}
    assert only(intent(pitch, remote), "capability").status == "unverifiable"


def test_features(intent):
    readme = "# Shop\n## Features\n- Export invoices\n- Sync calendars\n- Telepathic ordering\n"
    code = f"def export_invoice(rows):\n{BODY}\ndef sync_calendar():\n    # TODO\n    return []\n"
    facts = intent(readme, {"work.py": code})
    assert statuses(facts, "feature") == {
        "Export invoices": "supported",
        "Sync calendars": "contradicted",
        "Telepathic ordering": "unverifiable",
    }
    assert [claim.evidence[0].label for claim in facts.claims[:2]] == ["work.py:1", "work.py:44"]


SCANS = "# Shop\n## Features\n- **Image analysis**: finds the faults in a photo\n"


@pytest.mark.parametrize(
    "files",
    [
        {"work.py": f"def load_image(rows):\n{BODY}def run_analysis(rows):\n{BODY}"},
        {"work.py": f"def run(rows):\n    image, analysis = rows\n{BODY}"},
        {"work.ts": "export interface ImageAnalysis {\n  faults: string[];\n}\n"},
    ],
    ids=["two names", "variables", "a type"],
)
def test_shared_words_do_not_trace_a_feature(intent, files):
    assert only(intent(SCANS, files), "feature").status == "unverifiable"


@pytest.mark.parametrize(
    "body",
    [
        "    pass\n",
        '    """Looks."""\n    raise NotImplementedError\n',
        "    print(rows)\n    return True\n",
        BODY + "    return MOCK_FAULTS\n",
        BODY + "    confidence = random.uniform(0.8, 1)\n",
        BODY + "    # Simulate the model\n",
        BODY + "    return guess(rows)\n",
    ],
    ids=["empty", "throws", "constant", "mock", "random", "simulated", "calls a stub"],
)
def test_a_feature_that_is_traced_to_a_stand_in_is_not_supported(intent, body):
    files = {
        "work.py": f"from model import guess\ndef image_analysis(rows):\n{body}",
        "model.py": "def guess(rows):\n    # TODO\n    return []\n",
    }
    claim = only(intent(SCANS, files), "feature")
    assert claim.status == "unverifiable"
    assert claim.explanation.endswith("is a stand-in.")


def test_a_feature_is_traced_by_its_title_to_a_class_and_its_method(intent):
    code = "class Image {\n  analysis() {\n    return this.pixels.filter(isFault);\n  }\n}\n"
    claim = only(intent(SCANS, {"work.js": code}), "feature")
    assert (claim.status, claim.evidence[0].label) == ("supported", "work.js:2")


@pytest.mark.parametrize(
    ("usage", "files"),
    [
        ("```sh\nshop new blog\ncd blog\nnpm start\n```", {}),
        ("```sh\nnpx create-shop blog\n```\nThen:\n```sh\nnpm start\n```", {}),
        ("The generated app has a server.\n\nGo there:\n```sh\nnpm start\n```", {}),
        ("```sh\nnpm start\n```", {"make.js": "write({ scripts: { start: 'vite' } });\n"}),
    ],
    ids=["a new folder", "a generator", "prose", "a template"],
)
def test_a_command_for_an_app_that_the_project_generates(intent, usage, files):
    facts = intent(f"# Shop\n## Usage\n{usage}\n", {"package.json": "{}", **files})
    assert statuses(facts, "command") == {}


def test_a_clone_is_still_this_project(intent):
    readme = "# Shop\n```sh\ngit clone https://a.invalid/s shop\ncd shop\nnpm start\n```\n"
    assert only(intent(readme, {"package.json": "{}"}), "command").status == "contradicted"


def test_coverage_needs_tests(intent):
    assert only(intent("# Shop\nIt has 95% test coverage.\n"), "progress").status == "contradicted"


def test_work_that_is_done_and_still_listed_as_open(intent, repo):
    todo = "- [ ] Add CSV export\n- [ ] Fix CSV export\n- [ ] Add a licence\n- [ ] PDF export\n"
    repo.commit("Plan", {"TODO.md": todo})
    files = {
        "work.py": f"def export_csv(rows):\n{BODY}",
        "pdf_export.py": f"def run(rows):\n    # TODO: fonts\n{BODY}",
        "LICENSE": "MIT License\n",
    }
    facts = intent(files=files)
    assert list(statuses(facts, "open-item")) == ["Add CSV export", "Add a licence"]
    assert (facts.roadmap.done, facts.roadmap.next.text) == (2, "Fix CSV export")


def test_a_phase_is_done_when_each_of_its_plans_has_a_summary(intent):
    roadmap = "- [ ] Phase 1: Cart\n- [ ] Phase 2: Till\n"
    papers = ["01-cart/01-01-PLAN.md", "01-cart/01-01-SUMMARY.md", "02-till/02-01-PLAN.md"]
    files = {f".planning/phases/{paper}": "Text\n" for paper in papers}
    facts = intent(roadmap, {**files, ".planning/ROADMAP.md": roadmap})
    assert only(facts, "open-item").citation.label == ".planning/ROADMAP.md:1"
    assert facts.roadmap.next.text == "Phase 2: Till"


def test_nothing_is_contradicted_before_there_is_code(intent, repo):
    repo.write({"app.py": ""})
    assert intent("# Shop\nRun `npm run dev`. Powered by OpenAI.\n", {"app.py": None}).claims == ()


def test_a_model_may_be_written_by_hand(intent):
    facts = intent("# Shop\nUses machine learning.\n", {"guess.py": "weights = [0, 1]\n"})
    assert only(facts, "capability").status == "unverifiable"


def test_a_ticked_box_in_a_plan_is_no_feature(intent):
    files = {
        "ROADMAP.md": "- [x] Export invoices\n",
        "work.py": f"def export_invoice(rows):\n{BODY}",
    }
    assert statuses(intent(files=files), "feature") == {}
