"""Input tokens and list-price cost per repository, for the `anthropic` engine.

    python benchmarks/model_cost.py FOLDER [--only-unsure] [--read-code] [--fast ID] [--deep ID]

No model is called. The four agents' requests are built in full and their tokens estimated. The
fusion and the verification are counted at their whole share, and output at the engine's guess.
"""

import argparse
import statistics
import tempfile
from contextlib import closing
from pathlib import Path

from graveyard import testing
from graveyard.api import EngineJob
from graveyard_llm.engine import Session
from graveyard_llm.forecast import Forecast
from graveyard_llm.settings import ModelSettings


def forecasts(folder: Path, settings: ModelSettings) -> list[Forecast]:
    with tempfile.TemporaryDirectory() as home:
        host = testing.host(Path(home))
        job = EngineJob("anthropic", host.scan(folder), host, notify=print, dry_run=True)
        with closing(host.provider("anthropic")) as client:
            return Session(job, settings, client).forecasts()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--fast", default="")
    parser.add_argument("--deep", default="")
    parser.add_argument("--only-unsure", action="store_true")
    parser.add_argument("--read-code", action="store_true")
    given = parser.parse_args()
    settings = ModelSettings(
        fast_model=given.fast,
        deep_model=given.deep,
        only_unsure=given.only_unsure,
        read_code=given.read_code,
    )
    found = forecasts(given.folder, settings)
    rows = {each.questions.subject.offline.repo: _figures(each) for each in found}
    columns = list(zip(*rows.values(), strict=True))
    summary = {
        "median": tuple(map(statistics.median, columns)),
        "largest": tuple(map(max, columns)),
        f"all {len(rows)}": tuple(map(sum, columns)),
    }
    print(f"{'':44}{'own lines':>11}{'input tokens':>14}{'input cost':>12}{'with output':>13}")
    for name, (lines, tokens, input_cost, cost) in (*rows.items(), *summary.items()):
        print(f"{name[:43]:44}{lines:11,.0f}{tokens:14,.0f}{input_cost:12.3f}{cost:13.3f}")


def _figures(forecast: Forecast) -> tuple[float, ...]:
    lines = sum(file.lines for file in forecast.questions.subject.case.evidence.files)
    input_cost = sum(call.input_tokens * call.question.price.input for call in forecast.calls) / 1e6
    return lines, forecast.input_tokens, input_cost, forecast.expected


if __name__ == "__main__":
    main()
