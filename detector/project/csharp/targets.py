"""The `#if` symbols that the .NET SDK defines for a target framework such as `net8.0`."""

import re

_TARGET = re.compile(r"(net|netcoreapp|netstandard)(\d[\d.]{0,8})(?:-[\w.]+)?")
_SYMBOL = re.compile(r"(NET|NETCOREAPP|NETSTANDARD|NETFRAMEWORK)(\d[\d_]{0,8}?)?(_OR_GREATER)?")
# Up to .NET 5. A symbol `…_OR_GREATER` exists only for a version that the SDK lists.
_EARLY_VERSIONS = {
    "NETFRAMEWORK": "20 30 35 40 45 451 452 46 461 462 47 471 472 48 481",
    "NETCOREAPP": "10 11 20 21 22 30 31",
    "NETSTANDARD": "10 11 12 13 14 15 16 20 21",
}

# The family, and the version within it.
Target = tuple[str, tuple[int, ...]]


def target_named(moniker: str) -> Target | None:
    """The dots are optional: `net6` and `net60` are `net6.0`, and `net4.8` is `net48`."""
    found = _TARGET.fullmatch(moniker.lower())
    return _target(found[1].upper(), found[2] if len(found[2]) > 1 else f"{found[2]}0") if found else None


def target_symbols(symbols: set[str]) -> set[str]:
    return {symbol for symbol in symbols if _SYMBOL.fullmatch(symbol)}


def defined_by(target: Target, symbols: set[str]) -> frozenset[str]:
    return frozenset(symbol for symbol in symbols if _defines(target, symbol))


def _defines(target: Target, symbol: str) -> bool:
    found = _SYMBOL.fullmatch(symbol)
    family, version = target
    if not found:
        return False
    if not found[2]:
        return found[1] == family or (symbol == "NET" and family == "NETCOREAPP" and version >= (5,))
    wanted_family, wanted = _target(found[1], found[2].replace("_", "."))
    # A symbol has just one spelling: NET6_0 and NET48, but not NET6, NETCOREAPP6_0 or NET4_8.
    is_renamed = found[1] == "NETCOREAPP" and wanted >= (5,)
    exists = ("_" in found[2]) != (wanted_family == "NETFRAMEWORK") and not is_renamed
    if not exists or family != wanted_family:
        return False
    return (version >= wanted and _is_listed(family, wanted)) if found[3] else version == wanted


def _is_listed(family: str, version: tuple[int, ...]) -> bool:
    if family == "NETCOREAPP" and version >= (5,):
        return version[1:] == (0,)
    return "".join(map(str, version)) in _EARLY_VERSIONS[family].split()


def _target(prefix: str, written: str) -> Target:
    version = tuple(int(part) for part in (written.split(".") if "." in written else written) if part)
    version = version[:2] if version[2:] == (0,) else version
    if prefix == "NET":
        return "NETCOREAPP" if version >= (5,) else "NETFRAMEWORK", version
    return prefix, version
