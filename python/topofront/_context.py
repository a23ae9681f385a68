"""How calls are run: on which threads, with which seed, and who hears of their progress."""
from __future__ import annotations

import inspect
import os
import threading
import warnings
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor, wait
from typing import Any, TypeVar

from . import _core
from ._arguments import Path, listed, options
from ._errors import Caution
from ._notes import Note, notes_of

Result = TypeVar("Result")

POLL_SECONDS = 0.1
GRACE_SECONDS = 1
NO_OPTIONS = options({})
ROOT = _core.Job()


def new_helpers() -> None:
    global helpers
    helpers = ThreadPoolExecutor(thread_name_prefix="topofront")


helpers: ThreadPoolExecutor
new_helpers()
os.register_at_fork(after_in_child=new_helpers)  # a child has none of its parent's threads


def warn_of(note: Note) -> None:
    if note.level not in ("warning", "alert"):
        return
    frame, depth = inspect.currentframe(), 1
    while frame and frame.f_globals.get("__package__") == __package__:
        frame, depth = frame.f_back, depth + 1
    warnings.warn(str(note).replace("warning: ", "", 1), Caution, stacklevel=depth)


class Context:
    """The program's common options, for any call's `context`. Several threads may share one.

    threads: by default all cores. memory: bytes, or text such as "8G". seed: of sampled and heuristic
    metrics. cache: an SQLite file for costly results. plugins: shared libraries with more families.
    on_progress(task, stage, share) and on_note(note) are called in the caller's thread; what they raise
    ends the call. By default, a note that the answer may mislead is a warning of the class Caution.
    """

    def __init__(
        self,
        *,
        threads: int | None = None,
        memory: int | str | None = None,
        seed: int = 1,
        cache: Path | None = None,
        plugins: Path | Iterable[Path] = (),
        on_progress: Callable[[str, str, float], object] | None = None,
        on_note: Callable[[Note], object] = warn_of,
    ) -> None:
        given = {"--threads": threads, "--memory": memory, "--seed": seed, "--cache": cache}
        self._core = _core.Job(ROOT, options({**given, "--plugin": listed(plugins)}))
        self._on_progress = on_progress
        self._on_note = on_note
        self._deliver(self._core)

    def _tell(self, listed: list[dict[str, Any]]) -> tuple[Note, ...]:
        notes = notes_of(listed)
        for note in notes:
            self._on_note(note)
        return notes

    def _deliver(self, job: _core.Job) -> None:
        notes, progress = job.collect()
        self._tell(notes)
        if progress and self._on_progress:
            self._on_progress(*progress)


DEFAULT = Context()


class Job:
    """One call, and the work that its result does later. Each reads graph files anew."""

    def __init__(self, context: Context | None) -> None:
        if context is not None and not isinstance(context, Context):
            raise TypeError(f"context takes a topofront.Context, not {context!r:.80}")
        self.context = context or DEFAULT
        self.core = _core.Job(self.context._core, NO_OPTIONS)

    def run(self, work: Callable[[], Result]) -> Result:
        """Only the main thread sees Ctrl-C, and only between calls into C++. So it waits for a helper."""
        is_main = threading.current_thread() is threading.main_thread()
        try:
            return self._watch(work, is_main) if is_main or self.context._on_progress else work()
        finally:
            self.context._deliver(self.core)

    def _watch(self, work: Callable[[], Result], is_main: bool) -> Result:
        # Other threads could keep all the helpers busy.
        pool = helpers if is_main else ThreadPoolExecutor(1)
        untaken = [work]  # a pool keeps what it could start no thread for
        try:
            future = pool.submit(lambda: untaken.pop()())
        except RuntimeError:  # as when Python is exiting
            return untaken.pop()()
        try:
            while not wait([future], POLL_SECONDS).done:
                self.context._deliver(self.core)
        except BaseException:
            # The work ends at its next check. A few steps put that off, and are left to end alone.
            self.core.set_cancelled(True)
            try:
                wait([future], GRACE_SECONDS)
            finally:
                future.add_done_callback(lambda _: self.core.set_cancelled(False))
            raise
        return future.result()
