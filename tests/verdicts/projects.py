"""One small made-up project for each verdict, last touched in January 2024."""

from tests.helpers import functions

TOPICS = ("price", "stock", "order", "route", "label", "crate")
README = "# Depot\n\nDepot plans the deliveries of a small shop.\n"
RETIRED = "\n**This project is deprecated.** Use depot-next instead.\n"
USAGE = "\n## Usage\n\n```sh\npython main.py\n```\n"


def core(repo, topics=TOPICS, size=45):
    """Sound, tested modules, one commit each."""
    imports = "".join(f"import {topic}\n" for topic in topics)
    calls = "".join(f"    {topic}.{topic}_0([], 1)\n" for topic in topics)
    repo.commit(
        "Add the entry point", {"main.py": f'{imports}\nif __name__ == "__main__":\n{calls}'}
    )
    for topic in topics:
        repo.commit(f"Add {topic} rules", {f"{topic}.py": functions(topic, size)})


def unit_tests(module, names):
    cases = (
        f"def test_{name}():\n    assert {module}.{name}([], 1) is not None\n" for name in names
    )
    return f"import {module}\n\n\n" + "\n\n".join(cases)


def ship(repo):
    core(repo)
    repo.commit(
        "Add tests", {"test_price.py": unit_tests("price", [f"price_{n}" for n in range(20)])}
    )
    repo.commit("Write the README", {"README.md": README + USAGE, "LICENSE": "MIT License\n"})
    repo.commit(
        "Release 1.2.0", {"pyproject.toml": '[project]\nname = "depot"\nversion = "1.2.0"\n'}
    )
    repo.git("tag", "v1.2.0")


def revive(repo):
    repo.commit("Describe it", {"README.md": README})
    core(repo)
    stub = "\n\ndef price_refund(order):\n    # TODO: implement\n    pass\n"
    repo.commit("WIP: start on refunds", {"price.py": functions("price", 45) + stub})


def refactor(repo):
    main = "\n\n".join(functions(topic, 70) for topic in TOPICS)
    main += '\n\nif __name__ == "__main__":\n    price_0([], 1)\n'
    repo.commit("Build it", {"README.md": README + USAGE, "main.py": main})
    repo.commit(
        "Try another way", {"main_v2.py": main + "# again\n", "main_backup.py": main + "\n"}
    )


def extract(repo):
    repo.commit("Describe it", {"README.md": README + "\nThis project is a work in progress.\n"})
    codec = functions("encode", 25) + "\n\n" + functions("decode", 25)
    names = [f"{way}_{n}" for way in ("encode", "decode") for n in range(10)]
    repo.commit("Add the codec", {"codec.py": codec, "test_codec.py": unit_tests("codec", names)})
    main = "import codec\n\n\n" + functions("screen", 30)
    repo.commit(
        "Start on the screens",
        {"main.py": main + '\n\nif __name__ == "__main__":\n    codec.encode_0([], 1)\n'},
    )


def kill(repo):
    core(repo, TOPICS[:2])
    repo.commit("Point to the successor", {"README.md": README + RETIRED})


def too_little(repo):
    repo.commit("Start", {"README.md": "# Idea\n", "main.py": functions("idea", 3)})


BY_VERDICT = {
    "SHIP": ship,
    "REVIVE": revive,
    "REFACTOR": refactor,
    "EXTRACT": extract,
    "KILL": kill,
    "INSUFFICIENT_DATA": too_little,
}
