"""Each framework has a colour of its own, measured as a distance in Oklab."""

import math
import re
from itertools import combinations
from pathlib import Path

import pytest

import dashboard
from detector.frameworks.registry import FRAMEWORKS

TOKENS = (Path(dashboard.__file__).parent / "static/css/tokens.css").read_text()
PAINTS = {
    int(number): {"light": light, "dark": dark}
    for number, light, dark in re.findall(r"\.paint-(\d+) { --paint: light-dark\(#(\w{6}), #(\w{6})\)", TOKENS)
}
FULL_VISION = [(1, 0, 0), (0, 1, 0), (0, 0, 1)]
# From Machado, Oliveira and Fernandes (2009).
PROTANOPIA = [(0.152, 1.053, -0.205), (0.115, 0.786, 0.099), (-0.004, -0.048, 1.052)]
DEUTERANOPIA = [(0.367, 0.861, -0.228), (0.280, 0.673, 0.047), (-0.012, 0.043, 0.969)]
TO_CONES = [(0.4122, 0.5363, 0.0514), (0.2119, 0.6807, 0.1074), (0.0883, 0.2817, 0.6300)]
TO_OKLAB = [(0.2105, 0.7936, -0.0041), (1.9780, -2.4286, 0.4506), (0.0259, 0.7828, -0.8087)]


def times(matrix, vector):
    return [sum(weight * value for weight, value in zip(row, vector, strict=True)) for row in matrix]


def seen(framework, theme, vision):
    channels = [byte / 255 for byte in bytes.fromhex(PAINTS[framework.colour][theme])]
    linear = [each / 12.92 if each <= 0.04045 else ((each + 0.055) / 1.055) ** 2.4 for each in channels]
    perceived = [min(max(each, 0), 1) for each in times(vision, linear)]
    return times(TO_OKLAB, [math.cbrt(cone) for cone in times(TO_CONES, perceived)])


def closer_than(distance, theme, vision):
    pairs = combinations(FRAMEWORKS.values(), 2)
    return [(a, b) for a, b in pairs if math.dist(seen(a, theme, vision), seen(b, theme, vision)) < distance]


def language_of(framework):
    return type(framework).__module__.split(".")[2]


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_no_two_frameworks_look_alike(theme):
    assert [(a.id, b.id) for a, b in closer_than(0.08, theme, FULL_VISION)] == []


@pytest.mark.parametrize("vision", [PROTANOPIA, DEUTERANOPIA], ids=["protanopia", "deuteranopia"])
@pytest.mark.parametrize("theme", ["light", "dark"])
def test_colour_blind_readers_can_tell_apart_the_frameworks_of_one_language(theme, vision):
    assert [(a.id, b.id) for a, b in closer_than(0.06, theme, vision) if language_of(a) == language_of(b)] == []
