"""Shows a report: as a table in a notebook, and as text for `print`."""

from __future__ import annotations

import html
import re
from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from opcompat._report import Finding, Occurrence, Program, Report

HEADINGS = ("Backend", "Verdict", "Finding", "Why", "Where")
MOST_PLACES = 3
CELL_STYLE = "text-align: left; vertical-align: top"


class Detail(NamedTuple):
    """The last three cells of a row."""

    finding: str = ""
    why: str = ""
    where: tuple[str, ...] = ()


class Group(NamedTuple):
    """The rows of one backend, or those that hold on every backend."""

    backend: str
    verdict: str
    details: list[Detail]


def as_html(report: Report) -> str:
    return "\n".join(map(_html_table, report.programs))


def as_text(report: Report) -> str:
    lines = [line for program in report.programs for line in _text_lines(program)]
    # A name in a model must not send escape sequences to the terminal.
    return "\n".join(re.sub(r"[\x00-\x1f\x7f-\x9f]", "?", line) for line in lines)


def _html_table(program: Program) -> str:
    rows = []
    for group in _groups(program):
        details = group.details or [Detail()]
        leading = _cell("th", group.backend, rows=len(details)) + _cell("td", group.verdict, rows=len(details))
        for detail in details:
            cells = _cell("td", detail.finding) + _cell("td", detail.why) + _cell("td", *detail.where)
            rows.append(f"<tr>{leading}{cells}</tr>")
            leading = ""
    headings = "".join(_cell("th", heading) for heading in HEADINGS)
    # The classes keep Jupyter from typesetting what stands between two dollar signs.
    return (
        f'<table class="tex2jax_ignore mathjax_ignore"><caption>{html.escape(program.name)}</caption>'
        f"<thead><tr>{headings}</tr></thead><tbody>{''.join(rows)}</tbody></table>"
    )


def _cell(tag: str, *lines: str, rows: int = 1) -> str:
    return f'<{tag} rowspan="{rows}" style="{CELL_STYLE}">{"<br/>".join(map(html.escape, lines))}</{tag}>'


def _text_lines(program: Program) -> Iterator[str]:
    yield program.name
    for group in _groups(program):
        yield f"  {group.backend}: {group.verdict}".rstrip()
        for detail in group.details:
            yield f"    {detail.finding}: {detail.why}"
            yield from (f"      {place}" for place in detail.where)


def _groups(program: Program) -> Iterator[Group]:
    for assessment in program.backends:
        details = [_detail(finding) for finding in assessment.findings]
        if assessment.scope:
            details.append(Detail("note", assessment.scope))
        yield Group(assessment.backend, assessment.verdict.replace("fallsBack", "falls back"), details)
    general = [_detail(warning) for warning in program.warnings] + [Detail("note", note) for note in program.notes]
    if general:
        yield Group("every backend", "", general)


def _detail(finding: Finding) -> Detail:
    # The layers of a model repeat one line of code, which is shown once.
    places = [place for place in dict.fromkeys(map(_place, finding.occurrences)) if place]
    if len(places) > MOST_PLACES:
        places[MOST_PLACES:] = [f"and {len(places) - MOST_PLACES} more"]
    return Detail(f"{finding.severity} {finding.id}", " ".join([finding.reason, *finding.advice]), tuple(places))


def _place(occurrence: Occurrence) -> str:
    source = occurrence.source
    if source is None:
        return occurrence.module or ", ".join(occurrence.nodes[:1])
    return f"{source.file}:{source.line}: {source.code}"
