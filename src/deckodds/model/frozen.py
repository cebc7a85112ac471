"""The base of requests, results and other values that never change."""

from dataclasses import dataclass, field
from typing import Any, ClassVar, dataclass_transform


@dataclass_transform(frozen_default=True, kw_only_default=True, field_specifiers=(field,))
class Frozen:
    """Each subclass is a frozen dataclass that takes keywords. A `__repr__` is inherited."""

    compares_fields: ClassVar[bool] = True
    __dataclass_fields__: ClassVar[dict[str, Any]]

    def __init_subclass__(cls, **more: Any) -> None:
        super().__init_subclass__(**more)
        # The `__repr__` that dataclasses write is a wrapper, and one that we write is not.
        own = [vars(base).get("__repr__") for base in cls.__mro__[:-1]]
        is_written = any(each and not hasattr(each, "__wrapped__") for each in own)
        eq = cls.compares_fields
        dataclass(cls, frozen=True, kw_only=True, eq=eq, repr=eq and not is_written)
