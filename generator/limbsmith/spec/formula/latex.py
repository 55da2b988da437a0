"""LaTeX as it stands in a formula, rewritten as plain text of the same length.

So a fault in the plain text has the line and column of what the user wrote.
"""

import re

NOTHING = "\u200b"  # fills up; it ends a name, but is no space
COMMENT = r"\#[^\n]* | //[^\n]* | /\*(?s:.*?)(?:\*/|\Z)"

_GREEK = (
    "alpha|beta|gamma|delta|epsilon|varepsilon|zeta|eta|theta|vartheta|iota|kappa|lambda|mu|nu|xi|"
    "pi|rho|sigma|tau|upsilon|phi|varphi|chi|psi|omega|ell|"
    "Gamma|Delta|Theta|Lambda|Xi|Pi|Sigma|Upsilon|Phi|Psi|Omega"
)
_SIGN_OF_LATEX = re.compile(r"[$\\]|_\{")
_PIECE = re.compile(
    rf"""
      (?P<comment> {COMMENT} )
    | (?P<line> \\\\ | & )
    | (?P<space> ~ | \\[,;:\ ] )
    | (?P<wide> \\q?quad\b )
    | (?P<layout> \$ | \\[()\[\]!] | \\(?:begin|end|tag|label)\*?\{{[^{{}}\n]*\}}
                | \\(?:left|right|[bB]igg?[lr]?|displaystyle|nonumber|notag)(?![A-Za-z]) )
    | (?P<times> \\(?:cdot|times|ast)(?![A-Za-z]) )
    | (?P<assigns> \\(?:gets|leftarrow|coloneqq)(?![A-Za-z]) )
    | \\(?P<greek> {_GREEK} )(?![A-Za-z])
    | \\(?:math(?:rm|it|sf|tt)|text|operatorname) \{{ (?P<upright> \w+ ) \}}
    | (?P<braced> _\{{\w+\}}'* )
    | (?<=[A-Za-z]) _ (?P<digits> [0-9]+ )(?=[A-Za-z])
    """,
    re.VERBOSE,
)
_PLAIN = {"line": "\n", "space": " ", "wide": "  ", "layout": "", "times": "·", "assigns": "="}


def is_latex(code: str) -> bool:
    """Whether the text has any, its comments aside."""
    return bool(_SIGN_OF_LATEX.search(re.sub(COMMENT, " ", code, flags=re.VERBOSE)))


def without_latex(code: str) -> str:
    r"""`\alpha_{1} \cdot X_1Y_1` as `alpha_1 * X1 Y_1`. An unknown command stays as it is."""
    return _PIECE.sub(_plain, code)


def _plain(piece: re.Match[str]) -> str:
    kind, length = piece.lastgroup or "", len(piece[0])
    text = _PLAIN.get(kind, piece[kind])
    if kind in ("greek", "upright"):  # a subscript or a prime may follow, and belongs to the name
        if piece.string[piece.end() : piece.end() + 1].isalnum() and kind == "upright":
            text += NOTHING
        return text.rjust(length, NOTHING)
    if kind == "braced":
        text = text.replace("{", "").replace("}", "")
    return text.ljust(length, NOTHING)
