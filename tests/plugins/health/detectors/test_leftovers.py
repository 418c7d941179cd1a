from tests.plugins.health.detectors.finding import logic, smells


def test_empty_modules_are_one_smell(repo):
    files = {
        "main.py": logic("main"),
        "security/audit.py": "",
        "security/keys.py": '"""Key rotation."""\n# TODO\n',
        "security/vault.zig": "\n",
    }
    (smell,) = smells(repo, "empty-module", files)
    assert smell.message == (
        "3 source files hold no code: security/audit.py, security/keys.py and security/vault.zig."
    )


def test_one_empty_file_matters_only_if_it_is_imported(repo):
    assert smells(repo, "empty-module", {"main.py": logic("main"), "tax.py": ""}) == []
    (smell,) = smells(repo, "empty-module", {"main.py": "import tax\n"})
    assert smell.details["files"] == ["tax.py"]


def test_files_that_may_be_empty(repo):
    files = {
        "main.py": logic("main"),
        "pkg/__init__.py": "",
        "src/env.d.ts": "// Types.\n",
        "app/assets/application.js": "//= require jquery\n",
        "page.html": '<p>Hello</p>\n<script src="a.js"></script>\n',
        "style.css": "",
        "db/seed.sql": "",
        "lua/types.lua": "---@class Config\n---@field width integer\n",
        "pkg/doc.go": "// Package pkg does things.\npackage pkg\n",
        "design.py": "# A paragraph.\n" * 30,
        "vendor/lib/empty.py": "",
    }
    assert smells(repo, "empty-module", files) == []


def test_reports_and_fix_scripts_are_one_pile(repo):
    reports = ["AUTH_FIX.md", "docs/PHASE_2_COMPLETE.md", "docs/refactor-summary.md"]
    files = dict.fromkeys(reports, "# Done\n") | {"fix_imports.py": logic("fix")}
    (smell,) = smells(repo, "summary-pile", files)
    assert smell.message.startswith("3 progress reports and 1 one-off fix script have piled up")
    assert smell.details["files"] == list(files)


def test_manuals_and_filed_reports_are_no_pile(repo):
    pile = ["A_SUMMARY.md", "B_SUMMARY.md", "C_SUMMARY.md"]
    others = [
        "docs/SUMMARY.md",
        "docs/status-codes.md",
        "PREFIXES.md",
        "docs/12_AUDIT_REPORT.md",
        ".planning/01-SUMMARY.md",
        "reports/MAY_REPORT.md",
    ]
    files = dict.fromkeys(pile + others, "# Title\n")
    files |= {"fix_text.py": logic("fix"), "main.py": "import fix_text\n", "fixtures.py": "a = 1\n"}
    assert smells(repo, "summary-pile", files) == []


def test_ten_loose_guides_are_a_pile(repo):
    names = ["README.md", "CONTRIBUTING.md", "recipes.md", *(f"GUIDE_{at}.md" for at in range(9))]
    assert smells(repo, "summary-pile", dict.fromkeys(names, "# Title\n")) == []
    (smell,) = smells(repo, "summary-pile", {"QUICK_START.md": "# Title\n"})
    assert smell.message.startswith("10 loose guides have piled up")
    index = "".join(f"- [Part {at}](GUIDE_{at}.md)\n" for at in range(5))
    assert smells(repo, "summary-pile", {"README.md": index}) == []
