"""Runs every benchmark, and prints the tables of docs/performance.md.

    scripts/uv run --group peers python -m benchmarks

Each runs in a process of its own, so that none warms another's caches or inflates its memory.
"""

import os
import platform
import subprocess
import sys
from importlib.metadata import version
from pathlib import Path

SECTIONS = {
    "waiting": "Ordinary commands",
    "exact": "The exact engine",
    "simulation": "Simulation",
    "mana": "Mana",
    "overview": "The overview",
    "decisions": "Decisions",
    "playing": "Playing the deck",
    "poker": "Poker",
    "poker_games": "Omaha, stud and razz",
    "bridge": "Bridge",
    "bridge_suits": "One suit",
    "dealer_scripts": "Dealer scripts",
    "static_site": "The static site",
}
PEERS = ("icepool", "numpy", "pokerfast", "poker-equity")


def processor():
    cpuinfo = Path("/proc/cpuinfo")
    lines = cpuinfo.read_text().splitlines() if cpuinfo.exists() else []
    names = [line.partition(":")[2].strip() for line in lines if line.startswith("model name")]
    return names[0] if names else platform.processor()


def main():
    peers = ", ".join(f"{name} {version(name)}" for name in PEERS)
    print(
        f"{os.cpu_count()} cores of {processor()}; Python {platform.python_version()}; {peers}.\n"
    )
    # Without compiled bytecode, every timed process would first compile its own source.
    environment = {k: v for k, v in os.environ.items() if k != "PYTHONDONTWRITEBYTECODE"}
    environment["OPENBLAS_NUM_THREADS"] = "1"  # Else numpy's matrix products use every core.
    for name, title in SECTIONS.items():
        print(f"## {title}\n", flush=True)
        command = [sys.executable, "-m", f"benchmarks.{name}"]
        subprocess.run(command, env=environment, check=True)


if __name__ == "__main__":
    main()
