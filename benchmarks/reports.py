"""Times the reporters on the latest saved run, imports included, and weighs what they write.

python benchmarks/reports.py [--repos N]
"""

import argparse
import gc
import time
from itertools import cycle

from graveyard.api import Reporter, Run
from graveyard.pipeline.host import Graveyard, Options


def repeated(run: Run, count: int) -> Run:
    """The run's repositories over and over, each under a name of its own."""
    verdicts, audits = [], {}
    for n, verdict in zip(range(count), cycle(run.report.verdicts)):
        names = {"id": f"{verdict.id}-{n}", "repo": f"{verdict.repo}-{n}"}
        verdicts.append(verdict.model_copy(update=names))
        audits[names["id"]] = run.audits[verdict.id]
    return Run(run.report.model_copy(update={"verdicts": tuple(verdicts)}), audits)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--repos", type=int, help="repeat the repositories up to this many")
    wanted = parser.parse_args().repos
    host = Graveyard(Options())
    run = host.run()
    run = repeated(run, wanted or len(run.report.verdicts))
    print(f"{len(run.report.verdicts)} repositories")
    host.render(run, "json")  # The host loads its own parts on the first call.
    gc.freeze()  # Sweeping the loaded evidence is no reporter's work.
    for reporter in host.components(Reporter):
        started = time.process_time()
        size = len(host.render(run, reporter.name).encode())
        print(
            f"{reporter.name:10} {time.process_time() - started:5.2f} CPU s {size / 1e3:8,.0f} kB"
        )


if __name__ == "__main__":
    main()
