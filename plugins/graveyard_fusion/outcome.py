"""Choosing the category, the verdict and the confidence. It puts nothing into words."""

from collections.abc import Sequence
from functools import cached_property
from math import inf

from graveyard.api import VERDICTS, Category, Confidence, VerdictName
from graveyard_fusion.rubric import by_rubric
from graveyard_fusion.settings import WeightedSettings
from graveyard_fusion.tally import Tally, Weighed, category_totals, probabilities

# Under a half, because being active has already told against REVIVE and for SHIP.
_UNFINISHED = 0.25
_IN_HAND = "git-forensics/in-hand"  # It holds KILL back, and is no sign of being finished.
_REMOTE_CHANCE = 0.01  # Such a verdict is not given merely because KILL was held back.


class Outcome:
    """What some findings come to. `chosen` is the category that the owner set, if any."""

    def __init__(
        self, weighed: Sequence[Weighed], settings: WeightedSettings, chosen: Category | None = None
    ) -> None:
        self.weighed = weighed
        self._settings = settings
        self.tally = Tally(weighed, settings)
        signs = category_totals(weighed, settings)
        self.categories = {chosen: 1.0} if chosen else probabilities(signs)
        self.probabilities = self._over_all_categories()
        self.category = chosen or self._category()
        self.totals = self.tally.totals
        self.points = [each.points for each in weighed]
        self.decider: Weighed | None = None
        self.by_rubric = self.category != "product"
        ranking = self._ranking()
        if self.by_rubric:
            verdict, decider = by_rubric(self.category, weighed)
            # Its signs are the case for the verdict that it leads to. The rest weigh nothing.
            points = [
                {verdict: w.size} if w.finding.category == self.category else {} for w in weighed
            ]
            self.totals = {name: round(sum(p.get(name, 0) for p in points), 3) for name in VERDICTS}
            self.points, self.decider = points, decider
            ranking = [verdict] if verdict != "KILL" or chosen or self._may_kill() else []
        self.verdict: VerdictName = ranking[0] if ranking else "INSUFFICIENT_DATA"
        self.runner_up = ranking[1] if len(ranking) > 1 else None
        self.probability = self.probabilities[self.verdict]
        self.is_kill_withheld = not ranking and self.probabilities["KILL"] > 0.5

    def _category(self) -> Category:
        others: dict[Category, float] = {n: p for n, p in self.categories.items() if n != "product"}
        if not others or sum(others.values()) < self._settings.category_probability:
            return "product"
        if self.probabilities["KILL"] < self._settings.kill_probability:
            # To call a dormant product practice is to KILL it, which needs the same certainty.
            others = {n: p for n, p in others.items() if by_rubric(n, self.weighed)[0] != "KILL"}
            others["product"] = self.categories["product"]
        return max(others, key=others.__getitem__)

    def _over_all_categories(self) -> dict[VerdictName, float]:
        as_product = self.categories.get("product", 0)
        chances = {name: as_product * each for name, each in self.tally.probabilities.items()}
        for category, chance in self.categories.items():
            if category != "product":
                chances[by_rubric(category, self.weighed)[0]] += chance
        return chances

    def _ranking(self) -> list[VerdictName]:
        """The verdicts that a product can be given, best first."""
        tally = self.tally
        names = [name for name in VERDICTS if name in tally.argued and name not in tally.vetoes]
        names = [name for name in names if name != "KILL" or self._may_kill()]
        names = [name for name in names if self.probabilities[name] >= _REMOTE_CHANCE]
        return sorted(names, key=lambda name: -self.probabilities[name])

    def _may_kill(self) -> bool:
        """KILL is the costliest mistake, so being the likeliest verdict is not enough."""
        settings = self._settings
        needed = settings.kill_probability
        if not self.by_rubric and any(w.finding.id in settings.worth_keeping for w in self.weighed):
            needed = max(needed, settings.costly_kill_probability)
        return (
            self.probabilities["KILL"] >= needed
            and self.totals["KILL"] >= (settings.kill_floor or -inf)
            and self._lead("KILL") >= (settings.kill_margin or -inf)
        )

    def _lead(self, verdict: VerdictName) -> float:
        totals = self.totals
        rivals = (totals[name] for name in self.tally.argued if name != verdict)
        return totals[verdict] - max(rivals, default=0)

    @property
    def is_spared(self) -> bool:
        """Whether a product has its verdict only because KILL, though likelier, is not sure."""
        is_kept = self.verdict in ("SHIP", "REVIVE") and not (self.by_rubric or self.in_progress)
        return is_kept and self.probabilities["KILL"] > self.probability

    @cached_property
    def in_progress(self) -> bool:
        """A SHIP that would be called unfinished if the work had stopped."""
        if self.verdict != "SHIP" or self.by_rubric:
            return self.verdict == "SHIP" and self.category == "practice"
        if not self.tally.vetoes:
            return False
        tally = Tally([w for w in self.weighed if w.finding.id != _IN_HAND], self._settings)
        unfinished = sum(tally.before_vetoes.get(name, 0) for name in (*tally.vetoes, "KILL"))
        return unfinished / (unfinished + tally.before_vetoes["SHIP"]) > _UNFINISHED

    @property
    def confidence(self) -> Confidence:
        """From the probability. An unfinished product is no sure SHIP, however it adds up."""
        settings, lead = self._settings, self._lead(self.verdict)

        def reaches(probability: float, margin: float | None) -> bool:
            return self.probability >= probability if margin is None else lead >= margin

        if self.in_progress and not self.by_rubric:
            return "low"
        if reaches(settings.high_probability, settings.high_margin):
            return "high"
        return "medium" if reaches(settings.medium_probability, settings.medium_margin) else "low"
