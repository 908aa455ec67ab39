"""What flags do to a file's keys."""

from collections.abc import Mapping
from dataclasses import dataclass

Changes = Mapping[str, object]
"""A value overrides the file's, None drops the key, and `Added` adds to it."""


@dataclass(frozen=True)
class Added:
    more: list[str] | dict[str, str]

    def to(self, given: object) -> object:
        if isinstance(self.more, dict):  # a malformed table stays, to be reported
            return {**given, **self.more} if isinstance(given, Mapping) else given or self.more
        return [*(given if isinstance(given, list | tuple) else [] if given is None else [given]), *self.more]


def changed_keys(keys: Mapping[str, object], changes: Changes) -> dict[str, object]:
    return {**keys, **{key: new.to(keys.get(key)) if isinstance(new, Added) else new for key, new in changes.items()}}
