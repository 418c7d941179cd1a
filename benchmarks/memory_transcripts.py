"""Throughput and peak memory of `graveyard memory audit` on generated transcripts.

    python benchmarks/memory_transcripts.py [--megabytes 1000]

The data is written to a temporary folder, and deleted afterwards.
"""

import argparse
import json
import os
import random
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path

import psutil

from graveyard_memory.locate import encode

ENTRIES = 100
SESSION_BYTES = 20_000_000
CODE = 'def total(items):\n    return sum(item["price"] for item in items)  # in €\n'
MIXED = (1, 5, 20, 60, 300)
# The part of the size, the share of calls that read a memory, and the lines of code in a result.
SCENARIOS = {
    "typical": (1.0, 0.002, MIXED),
    "short lines": (0.2, 0.002, (1,)),
    "one call in five": (0.2, 0.2, MIXED),
    "50 MB lines": (0.2, 0.5, (600_000,)),
}


def exchange(id_: str, project: Path, file: Path, lines: int) -> bytes:
    """A Read call and its result."""
    common = {"cwd": str(project), "timestamp": datetime.now(UTC).isoformat(), "uuid": id_}
    call = {"type": "tool_use", "id": id_, "name": "Read", "input": {"file_path": str(file)}}
    result = {"type": "tool_result", "tool_use_id": id_, "content": CODE * lines}
    records = (
        {"type": "assistant", "message": {"content": [call]}} | common,
        {"type": "user", "message": {"content": [result]}} | common,
    )
    return "".join(json.dumps(record, ensure_ascii=False) + "\n" for record in records).encode()


def generate(root: Path, size: int, share: float, sizes: tuple[int, ...]) -> tuple[int, int]:
    """Returns the bytes written, and the number of memory reads among them."""
    folder = root / "projects" / encode(root)
    (folder / "memory").mkdir(parents=True)
    entries = [folder / "memory" / f"note{number}.md" for number in range(ENTRIES)]
    for entry in entries:
        entry.write_text("A fact.\n")
    (folder / "memory/MEMORY.md").write_text("".join(f"- [N]({e.name})\n" for e in entries))
    chance = random.Random(0)
    written = reads = 0
    while written < size:
        with (folder / f"{written}.jsonl").open("wb") as log:
            while log.tell() < SESSION_BYTES and written < size:
                is_memory = chance.random() < share
                file = chance.choice(entries) if is_memory else root / "app.py"
                written += log.write(exchange(f"toolu_{written}", root, file, chance.choice(sizes)))
                reads += is_memory
    return written, reads


def audit(root: Path) -> tuple[int, float, int]:
    """The reads found, and the CPU seconds and peak bytes of the whole process."""
    command = [sys.executable, "-c", "from graveyard.cli.main import main; main()", "memory"]
    command += ["--json", "--days=1", "--claude-dir", str(root), "--project", str(root)]
    environment = os.environ | {"GRAVEYARD_HOME": str(root / "home")}
    seconds, peak = 0.0, 0
    with (root / "report.json").open("w+") as output:
        child = subprocess.Popen(command, stdout=output, env=environment)
        process = psutil.Process(child.pid)
        while child.poll() is None:
            with suppress(psutil.Error, OSError):
                seconds = sum(process.cpu_times()[:2])
                peak = max(peak, peak_bytes(process))
            time.sleep(0.01)
        output.seek(0)
        return json.load(output)["summary"]["successfulReads"], seconds, peak


def peak_bytes(process: psutil.Process) -> int:
    """The kernel's high-water mark on Linux, which no sample can miss; else the present size."""
    status = Path(f"/proc/{process.pid}/status")
    if status.exists() and (mark := status.read_text().partition("VmHWM:")[2]):
        return int(mark.split()[0]) * 1024
    return process.memory_info().rss


def measure(size: int, share: float, sizes: tuple[int, ...]) -> tuple[int, int, float, int]:
    """Bytes, reads, CPU seconds and peak bytes. Stops unless every read was found."""
    with tempfile.TemporaryDirectory() as scratch:
        root = Path(scratch).resolve()
        written, reads = generate(root, size, share, sizes)
        found, seconds, peak = audit(root)
    if found != reads:
        sys.exit(f"{reads} reads were written, but {found} were found.")
    return written, reads, seconds, peak


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--megabytes", type=int, default=1000)
    size = parser.parse_args().megabytes * 10**6
    start_up = measure(1, 0, (1,))[2]
    print(f"Start-up takes {start_up:.2f} CPU s. It is in 'CPU s', and not in 'MB/s'.")
    print(f"{'transcripts':18}{'MB':>6}{'reads':>8}{'CPU s':>8}{'MB/s':>7}{'peak MB':>9}")
    for name, (part, share, sizes) in SCENARIOS.items():
        written, reads, seconds, peak = measure(int(size * part), share, sizes)
        speed = written / 1e6 / max(seconds - start_up, 0.01)
        print(f"{name:18}{written / 1e6:6.0f}{reads:8}{seconds:8.2f}{speed:7.0f}{peak / 1e6:9.0f}")


if __name__ == "__main__":
    main()
