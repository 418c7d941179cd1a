"""Small projects, and scripted model replies about them."""

import re

from graveyard.testing import Repo

ROLES = {
    "# Git forensics": "git-forensics",
    "# Code health": "code-health",
    "# Intent drift": "intent-drift",
    "# Architecture": "architecture",
    "# Fusion": "fusion",
    "# Verification": "verify",
}


def role_of(call):
    return ROLES[call.system.partition("\n")[0]]


def id_of(call, words):
    """The id of the first entry in a call's evidence that holds these words."""
    return next(
        re.match(r"\[(\w+)\]", line)[1] for line in call.prompt.split("\n") if words in line
    )


def by_role(**answers):
    """An `answer` for a fake server. Each value is a reply, or a function of the call."""

    def answer(call):
        given = answers.get(role_of(call).replace("-", "_"))
        return given(call) if callable(given) else given

    return answer


def finding(text, *cites, supports=(), opposes=()):
    return {
        "text": text,
        "cites": cites,
        "supports": supports,
        "opposes": opposes,
        "strength": "Strong",
    }


def fusion_reply(verdict, *reasons, **rest):
    return {
        "reasons": [{"text": text, "cites": cites} for text, *cites in reasons],
        "verdict": verdict,
        "confidence": "high",
        "summary": "A small tool.",
        "blockers": [],
        "next_action": "Tag a release.",
    } | rest


def build(path, functions=30):
    """A tool with a README, tests and three commits. Its size makes its evidence its own."""
    name = path.name
    code = "".join(
        f"def step_{n}(amount):\n    total = amount * {n} + len('{name}')\n    return total\n\n\n"
        for n in range(functions)
    )
    repo = Repo(path)
    readme = f"# {name}\n\nConverts bank statements to ledgers.\n\n## Plans\n\n- [ ] Read PDFs\n"
    repo.commit(f"Start {name}", {"README.md": readme, f"{name}.py": code}, on="2024-01-05")
    test = f"from {name} import step_1\n\n\ndef test_step():\n    assert step_1(0) > 0\n"
    repo.commit("Add a test", {"tests/test_steps.py": test})
    repo.commit("Package it", {"pyproject.toml": f'[project]\nname = "{name}"\nversion = "0.1"\n'})
    return repo
