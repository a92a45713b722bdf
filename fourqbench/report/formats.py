"""Fills in the templates of `report_templates/`. Every value is escaped for its format."""

import re
from collections.abc import Callable
from functools import cache

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from fourqbench import paths
from fourqbench.report.answer import answers
from fourqbench.report.battery import rate_chart
from fourqbench.report.context import Context
from fourqbench.report.outline import MEASURES, METHODS, Outline
from fourqbench.report.table import NOTHING, Cell, Notes, Table
from fourqbench.results.table import spreadsheet_safe
from fourqbench.units import show_span

_SUFFIXES = {"html": "html", "md": "md", "latex": "tex"}
_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f]")
_MARKDOWN = re.compile(r"[\\`*\[\]<>|&#~$@]|(?<![^\W_])_|_(?![^\W_])|:(?=//)|(?<=www)\.")
_LATEX = {character: f"\\{character}" for character in "&%$#_{}"} | {
    "\\": r"\textbackslash{}",
    "~": r"\textasciitilde{}",
    "^": r"\textasciicircum{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "|": r"\textbar{}",
    '"': "''",
    "`": r"\textasciigrave{}",
    "[": "{[}",  # after \\ it would open an argument, as would a star
    "*": "{*}",
    "-": "-{}",
    "–": "--",
    "−": "$-$",
    "×": r"$\times$",
    "µ": r"$\mu$",
    "μ": r"$\mu$",
    "°": r"$^\circ$",
}


def markdown_text(value: object) -> str:
    """`value` as literal text in GitHub's Markdown."""
    return _MARKDOWN.sub(r"\\\g<0>", _CONTROL.sub(" ", str(value)))


def latex_text(value: object) -> str:
    """`value` as literal text in LaTeX. A character that pdfLaTeX lacks becomes its code point."""
    text = _CONTROL.sub(" ", str(value))
    escaped = (_LATEX.get(c) or (c if _typesets(c) else f"(U+{ord(c):04X})") for c in text)
    return re.sub(r"-\{\}(?!-)", "-", "".join(escaped))


def _typesets(character: str) -> bool:
    return character <= "\xff" and character not in "«»ÐðÞþ"  # those need the T1 encoding


def marks_only(differences: str) -> str:
    """Differences without the words that their footnotes explain, to spare a page's width."""
    return re.sub(r"\S+((?: \([a-z]\d*\))+),?", r"\1", differences).replace("  ", " ")


def slug(name: str) -> str:
    """A name reduced to what is safe in a file name, an anchor or a label."""
    return re.sub(r"[^A-Za-z0-9_-]", "_", name)[:100]


def document(context: Context, report: Outline, format: str) -> str:
    """The whole report, in which all tables share one list of notes."""
    if format != "html":
        template = _environment(format).get_template(f"report.{_SUFFIXES[format]}.j2")
        return template.render(report=report, notes=Notes())
    shown = answers(context, report.sweeps) if context.run.rows else None
    return page("report.html.j2", report=report, answers=shown, notes=Notes())


def page(template: str, **values: object) -> str:
    """An HTML page, whose template draws its charts on `canvas`."""
    from fourqbench.report.draw import canvas  # Matplotlib is slow to import

    with canvas() as drawing:
        return _environment("html").get_template(template).render(canvas=drawing, **values)


def single_table(table: Table, format: str) -> str:
    """One table: a page in HTML, otherwise a fragment to include."""
    if format == "csv":
        return csv_table(table)
    return _environment(format).get_template(f"table.{_SUFFIXES[format]}.j2").render(table=table)


def csv_table(table: Table) -> str:
    """Numbers in full, in the unit that their heading names; footnotes in place of their marks."""
    import pandas

    def plain(cell: Cell) -> str:
        if cell.value is not None:
            return str(cell.value) if isinstance(cell.value, int) else f"{cell.value:.6g}"
        text = "".join(f" ({note})" if note else piece for piece, note in table.pieces(cell.text))
        return "" if text == NOTHING else spreadsheet_safe(text)

    headings = [f"{c.title} ({c.unit})" if c.unit else c.title for c in table.columns]
    frame = pandas.DataFrame([list(map(plain, row)) for row in table.rows], columns=headings)
    return frame.to_csv(index=False, lineterminator="\n")


@cache
def _environment(format: str) -> Environment:
    escapes: dict[str, Callable[[object], str]] = {"md": markdown_text, "latex": latex_text}
    environment = Environment(
        loader=FileSystemLoader(paths.TEMPLATES),
        autoescape=format == "html",
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    if format in escapes:
        escape = escapes[format]
        environment.finalize = lambda value: value if isinstance(value, _Slug) else escape(value)
    if format == "latex":  # braces belong to LaTeX
        environment.block_start_string, environment.block_end_string = "<%", "%>"
        environment.variable_start_string, environment.variable_end_string = "<<", ">>"
        environment.comment_start_string, environment.comment_end_string = "<#", "#>"
    environment.filters.update(slug=lambda name: _Slug(slug(name)), marks_only=marks_only)
    environment.filters.update(span=show_span, rate_chart=rate_chart)
    environment.globals.update(methods=METHODS, measures=MEASURES, zip=zip, notes=None)
    return environment


class _Slug(str):
    """Text that needs no escaping."""
