"""Fitting the weighted fusion: two regularised multinomial regressions with signs held."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize

from graveyard.api import VERDICTS, Category, Finding, Signal, VerdictName
from graveyard_fusion.outcome import Outcome
from graveyard_fusion.settings import WeightedSettings
from graveyard_fusion.tally import Tally, Weighed, category_totals
from labels import Label, Values

Array = NDArray[np.float64]
CATEGORIES: tuple[Category, ...] = ("product", "practice", "personal", "fork")

LEAST = 0.1  # Above zero, so that a finding that tells no verdicts apart is still a reason.
DECISIVE = 8
# Each weight is drawn towards a usual value, which is all that a rare signal has to go on.
USUAL, PULL = 1.5, 2.0
USUAL_SIGN, SIGN_PULL = 3.0, 0.3
PRIOR_PULL = 0.01
FAINT_SIGN = -1.5  # The most that a category may start with: a faint sign must not make one.
ALTERNATIVE = 0.5  # The part of a label's credit that goes to its alternative.


@dataclass(frozen=True)
class Example:
    """A label, with the findings of its repository."""

    label: Label
    values: Values
    findings: Sequence[Finding]

    @classmethod
    def of(cls, label: Label, values: Values, signals: Mapping[str, Signal]) -> "Example":
        findings = [
            Finding(
                id=name,
                text="",
                citations=(),
                strength=strength,
                supports=signals[name].supports,
                opposes=signals[name].opposes,
                category=signals[name].category,
            )
            for name, strength in values.strengths.items()
        ]
        return cls(label, values, findings)

    def weighed(self, weights: Mapping[str, float]) -> list[Weighed]:
        return [Weighed(each, weights.get(each.id, 1)) for each in self.findings]

    def outcome(self, settings: WeightedSettings) -> Outcome:
        return Outcome(self.weighed(settings.weights), settings)


@dataclass(frozen=True)
class Regression:
    """By example: what each signal adds to each class, and which classes answer which label."""

    effects: Array  # examples x classes x signals
    possible: Array  # examples x classes, 0 or 1
    answers: Array  # examples x 2 x classes: the classes that give the label, and its alternative

    def loss(self, weights: Array, priors: Array) -> tuple[float, Array, Array]:
        """The cross-entropy, and its gradients."""
        totals = self.effects @ weights + priors
        odds = np.exp(totals - totals.max(axis=1, keepdims=True)) * self.possible + 1e-300
        chances = odds / odds.sum(axis=1, keepdims=True)
        hits = self.answers * (chances * self.possible)[:, None, :]
        found = hits.sum(axis=2)
        # A label that could not be given, such as EXTRACT with no piece, teaches nothing.
        credit = (found > 0) * np.array([1 - ALTERNATIVE, ALTERNATIVE])
        found[found == 0] = 1
        wanted = (hits * (credit / found)[:, :, None]).sum(axis=1)
        slope = chances * credit.sum(axis=1, keepdims=True) - wanted
        loss = -(credit * np.log(found)).sum()
        return float(loss), np.einsum("ec,ecs->s", slope, self.effects), slope.sum(axis=0)

    def solve(
        self, signals: Sequence[Signal], usual: float, pull: float, top_prior: float | None = None
    ) -> tuple[Array, Array]:
        """The weights, none below its least, and the priors, of which the first is 0."""
        count, classes = len(signals), self.possible.shape[1]
        centre = np.array([usual] * count + [0] * classes)
        pulls = np.array([pull] * count + [PRIOR_PULL] * classes)

        def objective(point: Array) -> tuple[float, Array]:
            loss, *slopes = self.loss(point[:count], point[count:])
            away = point - centre
            return loss + float(pulls @ away**2) / 2, np.concatenate(slopes) + pulls * away

        bounds: list[tuple[float | None, float | None]]
        bounds = [(DECISIVE if each.is_decisive else LEAST, None) for each in signals]
        bounds += [(0, 0), *[(None, top_prior)] * (classes - 1)]
        options = {"ftol": 1e-13, "gtol": 1e-7, "maxiter": 2_000}
        best = minimize(objective, centre, jac=True, bounds=bounds, options=options).x
        return best[:count], best[count:]


def _effects(example: Example, signals: Sequence[Signal], classes: Sequence[str]) -> Array:
    strengths: Array = np.array([example.values.strengths.get(each.id, 0) for each in signals])
    signs = [
        [(name in (*each.supports, each.category)) - (name in each.opposes) for each in signals]
        for name in classes
    ]
    effects: Array = np.array(signs, float) * strengths
    return effects


def _fit_categories(examples: Sequence[Example], signals: Sequence[Signal]) -> tuple[Array, Array]:
    possible = [category_totals(each.weighed({}), WeightedSettings()) for each in examples]
    regression = Regression(
        np.array([_effects(each, signals, CATEGORIES) for each in examples]),
        np.array([[name in names for name in CATEGORIES] for names in possible], float),
        np.array([[[n == e.label.category for n in CATEGORIES]] * 2 for e in examples], float),
    )
    return regression.solve(signals, USUAL_SIGN, SIGN_PULL, FAINT_SIGN)


def _fit_verdicts(examples: Sequence[Example], signals: Sequence[Signal]) -> tuple[Array, Array]:
    settings = WeightedSettings()
    tallies = [Tally(each.weighed({}), settings) for each in examples]

    def answers(label: Label, tally: Tally) -> list[list[bool]]:
        given = [settings.instead.get(n) if n in tally.vetoes else n for n in VERDICTS]
        wanted: list[VerdictName] = [label.verdict, *(label.also_acceptable or [label.verdict])]
        return [[name == each for name in given] for each in wanted]

    regression = Regression(
        np.array([_effects(each, signals, VERDICTS) for each in examples]),
        np.array([[name in tally.before_vetoes for name in VERDICTS] for tally in tallies], float),
        np.array([answers(e.label, t) for e, t in zip(examples, tallies, strict=True)], float),
    )
    return regression.solve(signals, USUAL, PULL)


def fit(examples: Sequence[Example], signals: Sequence[Signal]) -> dict[str, Any]:
    """The tables of weights.toml."""

    def table(names: Sequence[str], numbers: Array) -> dict[str, float]:
        return {
            name: round(float(each), 2) + 0.0 for name, each in zip(names, numbers, strict=True)
        }

    signs = [each for each in signals if each.category]
    weights, priors = _fit_categories(examples, signs)
    tables: dict[str, Any] = {
        "category_priors": table(CATEGORIES, priors),
        "weights": table([each.id for each in signs], weights),
    }
    # Practice that passes for a product will reach these weights, so they are fitted on it too.
    sorter = WeightedSettings(**tables)
    # By the categories' weights alone. The others are still those of the last fit.
    products = [
        each
        for each in examples
        if each.label.category == "product" or each.outcome(sorter).categories["product"] > 0.5
    ]
    others = [each for each in signals if not each.category]
    weights, priors = _fit_verdicts(products, others)
    every = tables["weights"] | table([each.id for each in others], weights)
    return {
        "priors": table(VERDICTS, priors),
        "category_priors": tables["category_priors"],
        "weights": dict(sorted(every.items())),
    }
