"""Adding up findings."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import inf

from graveyard.api import VERDICTS, Finding, RepoFindings, VerdictName
from graveyard_fusion.settings import WeightedSettings


@dataclass(frozen=True)
class Weighed:
    """A finding, and what it adds to each verdict."""

    finding: Finding
    weight: float
    points: dict[VerdictName, float]


def weigh(findings: RepoFindings, settings: WeightedSettings) -> list[Weighed]:
    """Strength times weight, for what a finding supports and against what it opposes."""
    weighed = []
    for agent in findings.agents:
        fallback = settings.weights.get(agent.name, settings.default_weight)
        for finding in agent.findings:
            weight = settings.weights.get(finding.id, fallback)
            size = round(finding.strength * weight, 3)
            points = dict.fromkeys(finding.supports, size) | dict.fromkeys(finding.opposes, -size)
            weighed.append(Weighed(finding, weight, points))
    return weighed


class Tally:
    """The standing of the verdicts, given some findings."""

    def __init__(self, weighed: Sequence[Weighed], settings: WeightedSettings) -> None:
        totals = {name: settings.priors.get(name, 0) for name in VERDICTS}
        for each in weighed:
            for name, size in each.points.items():
                totals[name] += size
        self.totals = {name: round(total, 3) for name, total in totals.items()}
        self.vetoes: dict[VerdictName, str] = {
            name: each.finding.id
            for each in weighed
            for name in settings.vetoes.get(each.finding.id, ())
        }
        # Being dormant helps EXTRACT, but only a piece to extract can put it forward.
        argued = {
            name for each in weighed for name in each.finding.supports[:1] if each.points[name] > 0
        }
        standing = self._standing(argued, settings)
        self.winner: VerdictName = standing[0] if standing else "INSUFFICIENT_DATA"
        self.runner_up = standing[1] if len(standing) > 1 else None
        # To win only by a veto, as an active but unfinished project does, is no sure win.
        rivals = [self.totals[name] for name in argued if name != self.winner]
        self.margin = self.totals[self.winner] - max(rivals, default=0)

    def _standing(self, argued: set[VerdictName], settings: WeightedSettings) -> list[VerdictName]:
        """The verdicts that can be given, best first."""
        totals = self.totals | {"KILL": self.totals["KILL"] - settings.kill_margin}
        if self.totals["KILL"] < settings.kill_floor:
            totals["KILL"] = -inf
        ranked = sorted((name for name in VERDICTS if name in argued), key=lambda n: -totals[n])
        if ranked and ranked[0] in self.vetoes:
            heir = settings.instead.get(ranked[0])
            ranked.sort(key=lambda name: name != heir)
        return [name for name in ranked if name not in self.vetoes]
