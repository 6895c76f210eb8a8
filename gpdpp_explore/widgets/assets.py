"""The browser's share of the code, read from `js/`, `css/` and the plotly package."""

import re
from importlib.util import find_spec
from pathlib import Path

HERE = Path(__file__).parent
_IMPORT = re.compile(r'^import \{[^}]*\} from "\./([\w.]+)";\n', re.MULTILINE)


def script(entry: str) -> str:
    """A module with its imports inlined, since anywidget takes one string. Top-level names must not clash."""
    seen = {entry}

    def inline(match: re.Match[str]) -> str:
        if match[1] in seen:
            return ""
        seen.add(match[1])
        return read(match[1])

    def read(name: str) -> str:
        return _IMPORT.sub(inline, (HERE / "js" / name).read_text("utf-8"))

    return read(entry)


def stylesheet(*names: str) -> str:
    return "\n".join((HERE / "css" / name).read_text("utf-8") for name in names)


def plotly_js() -> Path:
    """Found without importing plotly, which a lesson's kernel has no other use for."""
    package = find_spec("plotly")
    assert package and package.origin
    return Path(package.origin).parent / "package_data" / "plotly.min.js"
