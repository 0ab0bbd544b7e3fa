"""Measure the replay of a large battle: its size, and how smoothly Chromium plays it.

python benchmarks/replay_size.py [--scenario lepanto] [--rules NAME]... [--record FILE]...

It needs Playwright, and chromium on PATH. It exits 1 if a file is 10 MB or more.
"""

import argparse
import shutil
import statistics
import sys
import tempfile
import time
from pathlib import Path

from playwright.sync_api import sync_playwright

import navalwar
from navalwar.display import save_replay
from navalwar.engine import Record

MOST_BYTES = 10_000_000
FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]
# Plays the whole battle at eight times the usual speed, and returns the gaps between frames.
PLAY = """() => new Promise((done) => {
    const gaps = [];
    let last;
    const frame = (now) => {
        if (last) gaps.push(now - last);
        last = now;
        replay.playing ? requestAnimationFrame(frame) : done(gaps);
    };
    document.getElementById("speed").value = 8;
    replay.play(true);
    requestAnimationFrame(frame);
})"""


def measure(record, browser, path):
    """Print one row of the table, and return the file's size."""
    start = time.process_time()
    save_replay(record, path)
    written, size = time.process_time() - start, path.stat().st_size
    page = browser.new_page(viewport={"width": 1280, "height": 800})
    page.goto(path.as_uri())
    opened = page.wait_for_function("window.replay && performance.now()").json_value() / 1000
    # Unlike the gaps, the page's own CPU time does not grow when the machine is busy.
    meter = page.context.new_cdp_session(page)
    meter.send("Performance.enable")

    def cpu():
        metrics = meter.send("Performance.getMetrics")["metrics"]
        return next(metric["value"] for metric in metrics if metric["name"] == "ProcessTime")

    before = cpu()
    gaps = page.evaluate(PLAY)
    per_frame = 1000 * (cpu() - before) / len(gaps)
    page.close()
    print(
        f"| {record.ruleset} | {len(record.ships)} | {len(record.events):,} | {size / 1e6:.2f} "
        f"| {written:.1f} | {opened:.1f} | {per_frame:.0f} | {statistics.median(gaps):.0f} "
        f"| {statistics.quantiles(gaps, n=20)[-1]:.0f} |",
        flush=True,
    )
    return size


def records(arguments):
    yield from map(Record.load, arguments.record)
    for name in arguments.rules or ([] if arguments.record else navalwar.rulesets()):
        yield navalwar.play(arguments.scenario, name, seed=arguments.seed).record()


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--scenario", default="lepanto")
    parser.add_argument("--rules", action="append", help="by default, every installed ruleset")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--record", action="append", default=[], help="a saved battle to use")
    arguments = parser.parse_args()
    if not (program := shutil.which("chromium")):
        sys.exit("There is no chromium on PATH.")
    print(
        "| Ruleset | Ships | Events | MB | Write, CPU s | Open, s | Frame, CPU ms "
        "| Median gap, ms | 95th percentile, ms |\n|---|" + "--:|" * 8
    )
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=program, args=FLAGS)
        sizes = [measure(one, browser, Path(folder, "replay.html")) for one in records(arguments)]
        browser.close()
    sys.exit(max(sizes) >= MOST_BYTES)


if __name__ == "__main__":
    main()
