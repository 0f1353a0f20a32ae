"""Importing this package registers every rule of the grammar."""

from rules import control, groups, idioms, macros, mends, numbers, objects, pointers, values

__all__ = [
    "control",
    "groups",
    "idioms",
    "macros",
    "mends",
    "numbers",
    "objects",
    "pointers",
    "values",
]
