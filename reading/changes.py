"""What flags do to a file's keys."""

from collections.abc import Mapping
from dataclasses import dataclass

Changes = Mapping[str, object]
"""A value overrides the file's, None drops the key, and `Added` adds to it."""


@dataclass(frozen=True)
class Added:
    more: list[str] | Mapping[str, object]
    ignores_case: bool = False

    def to(self, given: object) -> object:
        if isinstance(self.more, Mapping):  # a malformed table stays, to be reported
            if not isinstance(given, Mapping):
                return given or self.more
            replaced = self.more if self.ignores_case else ()
            return {**{name: it for name, it in given.items() if str(name).lower() not in replaced}, **self.more}
        if given is None:
            return [*self.more]
        return [*given, *self.more] if isinstance(given, list | tuple) else [given, *self.more]


def changed_keys(keys: Mapping[str, object], changes: Changes) -> dict[str, object]:
    return {**keys, **{key: new.to(keys.get(key)) if isinstance(new, Added) else new for key, new in changes.items()}}
