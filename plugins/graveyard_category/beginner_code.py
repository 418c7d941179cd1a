"""What the source of exercises and first programs often has."""

from graveyard.api import FastPattern, Project
from graveyard_category.coursework import LEAST, NOT_EXERCISES
from graveyard_category.facts import Trace
from graveyard_category.files import cite_offset

# Services that exist to be learnt with, or that nearly every course uses.
_SAMPLE_HOSTS = (
    "jsonplaceholder.typicode.com",
    "dummyjson.com",
    "fakestoreapi.com",
    "reqres.in",
    "randomuser.me/api/?",
    "pokeapi.co",
    "swapi.",
    "rickandmortyapi.com",
    "gateway.marvel.com",
    "dog.ceo",
    "thecatapi.com",
    "themealdb.com",
    "thecocktaildb.com",
    "restcountries.",
    "omdbapi.com",
    "opentdb.com",
    "api.chucknorris.io",
    "icanhazdadjoke.com",
)
# The data sets that courses in machine learning begin with.
_SAMPLE_SETS = FastPattern(
    r"(?i)\b(?:(?:fashion[ _-]?)?mnist|cifar-?10|load_(?:iris|digits|diabetes|wine|boston)"
    r"|(?:iris|titanic)\.(?:csv|data)|tiny_?shakespeare)\b"
)
_MAIN = FastPattern(r"\b(?:static void [mM]ain|int main|func main|fn main|fun main) ?\(")
_ASKS = FastPattern(r'Scanner\(System\.in|\bcin ?>>|\bscanf ?\("|Console\.ReadLine|int\(input\(')
_MOST_READ = 150
_LITTLE_LINES = 400


def _sources(project: Project) -> list[tuple[str, str]]:
    """Each source file with its text, unless there are more than any exercise has."""
    paths = [file.path for file in project.own_files if file.role == "source"]
    return [(path, project.read(path) or "") for path in paths] if len(paths) <= _MOST_READ else []


def sample_data(project: Project) -> Trace | None:
    """A call to one of the services, or a use of one of the data sets, that courses teach with."""
    for path, text in _sources(project):
        if "//" in text and (host := next((each for each in _SAMPLE_HOSTS if each in text), None)):
            name, at = host.partition("/")[0].rstrip("."), text.index(host)
        elif found := _SAMPLE_SETS.search(text):
            name, at = found[0], found.start()
        else:
            continue
        return Trace(
            text=f"{path} names {name}, which tutorials often use",
            citation=cite_offset(project, path, text, at),
        )
    return None


def little_programs(project: Project) -> Trace | None:
    """Programs of one file each, side by side."""
    sources = _sources(project)
    little = ((path, text) for path, text in sources if text.count("\n") < _LITTLE_LINES)
    paths = [path for path, text in little if _MAIN.search(text) and not NOT_EXERCISES.search(path)]
    if len(paths) < LEAST:
        return None
    return Trace(
        text=f"{len(paths)} of its {len(sources)} source files are programs of their own",
        citation=project.cite(paths[0]),
        share=round(len(paths) / len(sources), 2),
    )


def typed_input(project: Project) -> Trace | None:
    """Input that is typed at a prompt, where a tool would take arguments."""
    for path, text in _sources(project):
        if found := _ASKS.search(text):
            return Trace(
                text="it asks for its input at a console prompt, as first programs do",
                citation=cite_offset(project, path, text, found.start()),
            )
    return None


def plain_pages(project: Project) -> Trace | None:
    """The first thing that a course in web development has its students make."""
    intent, paths = project.facts.intent, project.files.keys()
    if "index.html" not in paths or not intent or intent.purpose:
        return None
    is_plain = all(file.path.endswith((".html", ".css", ".js")) for file in project.own_files)
    has_styles = any(path.endswith(".css") for path in paths)
    has_tooling = not paths.isdisjoint(("package.json", "manifest.json", "CNAME"))
    if has_tooling or not (is_plain and has_styles):
        return None
    return Trace(
        text="it is a hand-written web page, with no tooling and no description",
        citation=project.cite("index.html"),
        share=0.6,  # Many a small game or tool is made so too.
    )
