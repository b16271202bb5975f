"""Puts Ulpine among the stages of Triton's compiler, in this process."""

import hashlib
import warnings
from typing import Any, NamedTuple

from triton import knobs

from ._core import Error
from ._triton_library import Accuracy, identify_build
from ._triton_rewriting import rewrite

# In a kernel's metadata, which Triton's cache keeps: what stayed the vendor's.
_LEFT = "ulpine_left"


class Setting(NamedTuple):
    accuracy: Accuracy
    requires_all: bool

    @property
    def key(self) -> str:
        """For the caches of compiled code."""
        return f"ulpine-{identify_build()}-{self}"


def _warn_of(metadata: dict[str, Any]) -> None:
    for sentence in metadata.get(_LEFT, ()):
        warnings.warn(f"{sentence}.", stacklevel=2)


class _Hook:
    """Triton calls it bare for a cache key, and with the stages to compile."""

    def __init__(self, setting: Setting) -> None:
        self.setting, self._is_on, self._key = setting, True, setting.key
        self._digest = hashlib.sha256(self._key.encode()).hexdigest()
        self._previous = knobs.runtime.add_stages_inspection_hook
        self._previous_listener = knobs.compilation.listener
        knobs.runtime.add_stages_inspection_hook = self
        knobs.compilation.listener = self._listen

    def remove(self) -> None:
        # A later hook may still call this one.
        self._is_on = False
        if knobs.runtime.add_stages_inspection_hook is self:
            knobs.runtime.add_stages_inspection_hook = self._previous
        if knobs.compilation.listener == self._listen:
            knobs.compilation.listener = self._previous_listener

    def __call__(self, *arguments: Any) -> tuple[str, str] | None:
        if not arguments:
            key, digest = self._previous() if self._previous else ("", "")
            if not self._is_on:
                return key, digest
            return key + self._key, f"{digest}{self._digest}"
        if self._previous:
            self._previous(*arguments)
        _, stages, options, *_ = arguments
        lower = stages["llir"]

        def lower_with_ulpine(module: Any, metadata: Any) -> Any:
            left = metadata[_LEFT] = rewrite(module, self.setting.accuracy, options)
            if left and self.setting.requires_all:
                raise Error(f"require_all: {'. '.join(left)}")
            _warn_of(metadata)
            return lower(module, metadata)

        if self._is_on:
            stages["llir"] = lower_with_ulpine
        return None

    def _listen(self, **event: Any) -> None:
        if self._previous_listener:
            self._previous_listener(**event)
        if self._is_on and event["cache_hit"]:
            _warn_of(event["metadata"])


_hook: _Hook | None = None


def get_setting() -> Setting | None:
    return _hook.setting if _hook else None


def install(setting: Setting | None) -> None:
    global _hook
    if _hook:
        _hook.remove()
    _hook = _Hook(setting) if setting else None
