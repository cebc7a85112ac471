"""Runs trials in chunks. Their sizes, random streams and order are the same on any workers."""

import math
import operator
import os
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from typing import Any, Generic, NamedTuple, TypeVar

from deckodds.model.errors import LimitError
from deckodds.model.option_names import flag
from deckodds.model.run import Run
from deckodds.simulate.workers import Workers
from deckodds.stats.intervals import Sample

Outcome = TypeVar("Outcome")

USUAL_TRIALS, MOST_TRIALS = 1_000_000, 10**15

_STREAM_BITS = 52  # Of a chunk's index. Those above them tell a request's streams apart.
_HURRIED = 8  # After Ctrl-C, a figure not yet begun gets this fraction of one chunk.


class Sampled(NamedTuple, Generic[Outcome]):
    tally: Outcome
    sample: Sample


def _check_reach(precision: float, trials: int, margin: float, earlier: float) -> None:
    """Refuse a precision that the most trials would miss. `earlier` is the margin at half of these.

    Until there are hits, doubling the trials halves the margin, so it predicts nothing yet.
    """
    needed = trials * (margin / precision) * (margin / precision)
    if needed > MOST_TRIALS and earlier / 1.7 < margin < math.inf:
        about, limit = (f"{count:.0e}".replace("e+", "e") for count in (needed, MOST_TRIALS))
        raise LimitError(
            f"{flag('precision', f'{precision:g}')} needs about {about} trials, "
            f"which is past the limit of {limit}.",
            f"Ask for less precision, set {flag('trials')}, "
            f"or count it with {flag('method', 'exact')}.",
        )


class Sampler:
    """Runs the simulations of one request, which share a seed."""

    def __init__(
        self,
        run: Run,
        *,
        trials: int | None = None,
        precision: float | None = None,
        seed: int | None = None,
        workers: Workers | None = None,
    ) -> None:
        self.run, self.trials, self.precision = run, trials, precision
        seed = run.seed if seed is None else seed
        self.seed = int.from_bytes(os.urandom(4)) % 10**9 if seed is None else seed
        self.workers = workers or Workers()
        self.used = self.interrupted = False
        self.stopped_by_clock = False  # Whether CPU time, and not work, ended some count.
        self._fell_short = False

    def sample(
        self,
        job: Callable[[Any, int, int, int], Outcome],
        shared: Any,
        *,
        chunk: int,
        margin: Callable[[Outcome, Sample], float],
        merge: Callable[[Outcome, Outcome], Outcome] = operator.add,
        usual: int = USUAL_TRIALS,
        enough: Callable[[Outcome, Sample], bool] | None = None,
        stream: int = 0,
        task: str = "Simulating",
    ) -> Sampled[Outcome]:
        """Merge `job(shared, seed, index, trials)` over chunks of `chunk` trials.

        `margin` is half the widest interval so far, which is compared with the precision. Where
        the user set neither trials nor precision, it runs `usual` trials, or stops sooner once
        there are `enough`. Samples in different streams are independent. `task` names the work in
        reports of progress.
        """
        has_others, self.used, first = self.used, True, stream << _STREAM_BITS
        most = self.trials or (MOST_TRIALS if self.precision else usual)

        def hurried() -> Sampled[Outcome]:
            trials = min(most, max(1, chunk // _HURRIED))
            return Sampled(job(shared, self.seed, first, trials), Sample(trials, self.seed))

        if self.interrupted:
            return hurried()
        if self.workers.are_local:
            job(shared, self.seed, first, 1)  # Compile here, where Ctrl-C can reach.
        chunks = (
            (self.seed, first + index, min(chunk, most - start))
            for index, start in enumerate(range(0, most, chunk))
        )
        found: Sampled[Outcome] | None = None
        share, earlier = 0.0, math.inf

        def check() -> None:
            self.run.check(task, share)

        try:
            with closing(self.workers.map(job, shared, chunks, check)) as tallies:
                for number, tally in enumerate(tallies, 1):
                    sample = Sample(min(number * chunk, most), self.seed)
                    found = Sampled(merge(found.tally, tally) if found else tally, sample)
                    share = sample.trials / most
                    if self.precision:
                        reached = margin(*found)
                        if reached <= self.precision:
                            break
                        if not self.trials and number.bit_count() == 1:
                            _check_reach(self.precision, sample.trials, reached, earlier)
                            earlier = reached
                        self._fell_short |= sample.trials == most
                        share = max(share, math.pow(self.precision / reached, 2))
                    elif enough and not self.trials and enough(*found):
                        break
        except KeyboardInterrupt:
            if found is None and not has_others:
                raise
            self.interrupted = True
        return found or hurried()

    @contextmanager
    def interruptible(self) -> Iterator[None]:
        """Once there are estimates to show, Ctrl-C between them only cuts this block short."""
        try:
            yield
        except KeyboardInterrupt:
            if not self.used:
                raise
            self.interrupted = True

    @property
    def notes(self) -> tuple[str, ...]:
        """Whatever made the estimates differ from what the options alone would give."""
        notes = []
        if self.stopped_by_clock:
            notes.append(
                "The clock stopped the counting: it took far more CPU time than its budget "
                "should. Another run may give a different answer, or an exact one."
            )
        if self.interrupted:
            notes.append("Interrupted: this is the estimate so far.")
        elif self._fell_short:
            notes.append(f"{flag('trials')} ran out before {flag('precision')} was reached.")
        return tuple(notes)
