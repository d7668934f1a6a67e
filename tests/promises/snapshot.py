"""Compares the public surface with its snapshot. `python -m tests.promises.snapshot` adds what is new to it."""

import json
import sys
from pathlib import Path

from tests.promises.surface import HOLDS, REQUIRED, SHAPE, current

SNAPSHOT = Path(__file__).with_name("surface.json")


def breaks(promised, offered):
    """What a program written against `promised` could trip on."""

    def in_owner(old, new, within):
        if (old, new) in within:
            return []
        before, now = promised[old], offered[new]
        found = [f"{member} is gone" for member in before if member not in now]
        for member, facts in now.items():
            if REQUIRED in facts and REQUIRED not in before.get(member, ()):
                found.append(f"{member} is newly required")
            for fact in before.get(member, ()):
                found += [f"{member}: {each}" for each in in_fact(fact, facts, {*within, (old, new)})]
        return found

    def in_fact(fact, facts, within):
        if not fact.startswith(HOLDS):
            return [] if fact in facts or fact == REQUIRED else [f"no longer `{fact}`"]
        # A shape's name is not promised: any shape in its place that keeps its members will do.
        shapes = [each.removeprefix(HOLDS) for each in facts if each.startswith(HOLDS)]
        tried = (in_owner(fact.removeprefix(HOLDS), shape, within) for shape in shapes)
        return min(tried, key=len, default=[f"no longer `{fact}`"])

    return [
        f"{owner}: {each}"
        for owner in promised
        if not owner.startswith(SHAPE)
        for each in (in_owner(owner, owner, set()) if owner in offered else ["it is gone"])
    ]


def refresh(path, offered):
    """Writes the snapshot only if that drops no promise, and returns what would be dropped."""
    broken = breaks(json.loads(path.read_text(encoding="utf-8")), offered) if path.exists() else []
    if not broken:
        path.write_text(_a_member_a_line(offered), encoding="utf-8")
    return broken


def _a_member_a_line(surface):
    def owner(name):
        members = ",".join(
            f"\n  {json.dumps(key)}: {json.dumps(facts)}" for key, facts in sorted(surface[name].items())
        )
        return f"{json.dumps(name)}: {{{members}}}"

    return "{\n" + ",\n".join(map(owner, sorted(surface))) + "\n}\n"


if __name__ == "__main__":
    sys.exit("\n".join(refresh(SNAPSHOT, current())) or None)
