"""Comparing campaigns that a released version saved with what they are today."""

import json


def as_far_as(value, wanted):
    """The value without keys that later versions have added."""
    if isinstance(value, dict) and isinstance(wanted, dict):
        return {key: as_far_as(value[key], wanted[key]) for key in wanted}
    if isinstance(value, list) and isinstance(wanted, list):
        return [as_far_as(*pair) for pair in zip(value, wanted, strict=True)]
    return value


def saved_entries(folder):
    files = sorted(folder.glob("session-*.json"))
    return [entry for file in files for entry in json.loads(file.read_bytes())["entries"].values()]


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.glob("[!.]*") if path.is_file()}
