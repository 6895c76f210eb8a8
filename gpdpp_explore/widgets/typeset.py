r"""Typeset a formula as HTML, with slots for numbers that change.

The notation is a sliver of TeX: \frac{a}{b}, a^{b}, a_{b}, \text{words} and \quad. A lone letter is set in
italics, as is a pair of indices, and [name] is a slot.
"""

import html
import re
from functools import cache

_TOKEN = re.compile(r"\\text\{[^}]*\}|\\frac\{|\\quad|[_^]\{|\}\{|\}|\[\w+\]|[A-Za-z]+|.")
# A narrow page breaks a formula only between terms.
_TERM = '<span class="gx-term">'
_OPENERS = {
    r"\frac{": ('<span class="gx-fraction"><span>', "</span></span>"),
    "^{": ("<sup>", "</sup>"),
    "_{": ("<sub>", "</sub>"),
}


@cache
def typeset(source: str) -> str:
    pieces, brackets = [f"<span>{_TERM}"], 0
    closers: list[str] = []
    for token in _TOKEN.findall(source):
        brackets += (token == "(") - (token == ")")
        if token == " " and not closers and not brackets:
            pieces.append(f"</span> {_TERM}")
        elif token == r"\quad":
            pieces.append(f"</span></span><span>{_TERM}")
        elif token in _OPENERS:
            opener, closer = _OPENERS[token]
            pieces.append(opener)
            closers.append(closer)
        elif token == "}":
            pieces.append(closers.pop())
        elif token == "}{":
            pieces.append("</span><span>")
        elif token.startswith(r"\text"):
            pieces.append(f'<span class="gx-words">{html.escape(token[6:-1])}</span>')
        elif token.startswith("[") and len(token) > 1:
            pieces.append(f'<span data-slot="{token[1:-1]}"></span>')
        elif re.fullmatch("[A-Za-z]{1,2}|[α-ω]" if "</sub>" in closers else "[A-Za-zα-ω]", token):
            pieces.append(f"<i>{token}</i>")
        else:
            pieces.append(html.escape(token))
    return "".join(pieces) + "</span></span>"
