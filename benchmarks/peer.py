"""IHateMoney's timings, taken by a script that prints them as JSON."""

import json
import shlex
import subprocess
from dataclasses import dataclass, field
from statistics import median


@dataclass
class Peer:
    """Runs between our rounds, so that a machine whose speed drifts favours neither side."""

    command: str
    add_times: list[float] = field(default_factory=list)
    statistics_times: list[float] = field(default_factory=list)

    def take_a_turn(self) -> None:
        printed = json.loads(subprocess.check_output(shlex.split(self.command)))["ihatemoney"]
        self.add_times.append(printed["add_bill_and_see_it"]["median_ms"])
        self.statistics_times.append(printed["statistics"]["median_ms"])


def spread(times: list[float]) -> str:
    return f"{median(times):.0f} ms ({min(times):.0f} to {max(times):.0f})"
