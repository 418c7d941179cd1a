"""Put labelled repositories to a model engine, each on its label's date."""

import sys
import threading
from argparse import Namespace
from concurrent.futures import ThreadPoolExecutor
from datetime import date

from graveyard.api import GraveyardError, Run
from graveyard.pipeline.host import Graveyard, Options
from graveyard.pipeline.s1_repos.choosing import Selection
from graveyard.pipeline.s8_engine.asking import EngineRequest, ask_engine
from graveyard.pipeline.s8_engine.choice import choose_engine
from graveyard.pipeline.scan import Scan
from labels import Answer, Label, Result, share

MOST_USD_EACH = 1


def ask_model(labels: list[Label], given: Namespace) -> list[Result]:
    """Also prints the bill, and how the rules did on the same repositories."""
    host, reading = Graveyard(Options(jobs=1)), threading.Lock()

    def judge(label: Label) -> tuple[Run, Run]:
        engine = choose_engine(host.registry, given.engine, "auto")
        assert engine.spec, "The rules are no model."
        with reading:
            folder = given.checkouts.absolute() / label.folder
            scan = Scan(host.toolkit, folder, Selection())
            with host.workers() as workers:
                scan.collect(workers)
            offline = scan.judge(host.fusion, date.fromisoformat(label.as_of))
        request = EngineRequest(
            engine,
            notify=lambda line: print(line, file=sys.stderr),
            max_cost=MOST_USD_EACH,
            only_unsure=given.only_unsure,
            read_code=given.read_code,
        )
        run, result = ask_engine(host.toolkit, host, offline, scan.repos, request)
        if result.aborted:
            raise GraveyardError(result.aborted)
        for problem in result.problems:
            print(f"{label.repo}: {problem.message}")
        return offline, run

    try:
        with ThreadPoolExecutor(given.at_once) as pool:
            before, after = zip(*pool.map(judge, labels), strict=True)
    except GraveyardError as error:
        sys.exit(str(error))
    usages = [run.report.usage for run in after]
    print(
        f"Spent: ${sum(each.cost_usd for each in usages):.2f}, on",
        f"{sum(each.input_tokens for each in usages):,} input and",
        f"{sum(each.output_tokens for each in usages):,} output tokens",
    )
    by_rules = list(map(_result, labels, before))
    print("Accepted by the rules alone:", share(by_rules, lambda each: each.is_accepted))
    print("Exact by the rules alone:", share(by_rules, lambda each: each.is_exact))
    return list(map(_result, labels, after))


def _result(label: Label, run: Run) -> Result:
    verdict = min(run.report.verdicts, key=lambda each: len(each.path))
    return Result(label, Answer(verdict.verdict, verdict.category, verdict.confidence))
