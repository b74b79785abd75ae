from dataclasses import replace
from xml.etree import ElementTree

from opcompat import Assessment, Finding, Occurrence, Program, Report, Source


def place(line, code="y = f(x)"):
    return Occurrence(module="layer", source=Source(file="model.py", line=line, code=code), nodes=("f",))


FINDING = Finding(
    id="no-converter:acme.f.default",
    kind="no-converter",
    severity="blocked",
    operator="acme.f.default",
    caused_by=("acme.f.default",),
    reason="It has no converter.",
    advice=("Write one.",),
    calls=1,
    occurrences=(place(7),),
)


def report_of(*findings, name="model", warnings=(), notes=(), scope=""):
    backends = (
        Assessment(backend="npu@1", verdict="blocked", findings=findings, scope=""),
        Assessment(backend="gpu@2", verdict="runs", findings=(), scope=scope),
    )
    facts = {"inputs": (), "outputs": (), "parameters": {}, "buffers": {}, "operators": {}}
    return Report(programs=(Program(name=name, backends=backends, warnings=warnings, notes=notes, **facts),), json={})


def rows(report):
    table = ElementTree.fromstring(report._repr_html_())
    return [["\n".join(cell.itertext()) for cell in row] for row in table.iter("tr")]


def test_the_table_has_a_row_for_each_finding_and_for_a_backend_without_any():
    report = report_of(FINDING, replace(FINDING, id="second", advice=()))

    assert rows(report) == [
        ["Backend", "Verdict", "Finding", "Why", "Where"],
        ["npu@1", "blocked", f"blocked {FINDING.id}", "It has no converter. Write one.", "model.py:7: y = f(x)"],
        ["blocked second", "It has no converter.", "model.py:7: y = f(x)"],
        ["gpu@2", "runs", "", "", ""],
    ]
    assert ElementTree.fromstring(report._repr_html_()).find("tbody/tr/th").get("rowspan") == "2"


def test_warnings_notes_and_the_limits_of_a_verdict_are_shown():
    warning = replace(FINDING, id="training-mode", severity="warning", advice=(), occurrences=())

    assert rows(report_of(warnings=(warning,), notes=("A dtype is unknown.",), scope="Only loading."))[2:] == [
        ["gpu@2", "runs", "note", "Only loading.", ""],
        ["every backend", "", "warning training-mode", "It has no converter.", ""],
        ["note", "A dtype is unknown.", ""],
    ]


def test_a_line_is_shown_once_and_many_are_counted():
    finding = replace(FINDING, occurrences=tuple(map(place, [1, 1, 2, 3, 4, 5])))

    assert rows(report_of(finding))[1][-1].splitlines() == [
        "model.py:1: y = f(x)",
        "model.py:2: y = f(x)",
        "model.py:3: y = f(x)",
        "and 2 more",
    ]


def test_markup_in_a_model_stays_text():
    markup = '<script>alert("&")</script>'
    report = report_of(replace(FINDING, id=markup, reason=markup, occurrences=(place(1, markup),)), name=markup)

    table = ElementTree.fromstring(report._repr_html_())

    assert table.find(".//script") is None
    assert "".join(table.itertext()).count(markup) == 4


def test_print_gives_the_same_without_control_characters():
    assert str(report_of(FINDING, name="a\x1b[2J")).splitlines() == [
        "a?[2J",
        "  npu@1: blocked",
        "    blocked no-converter:acme.f.default: It has no converter. Write one.",
        "      model.py:7: y = f(x)",
        "  gpu@2: runs",
    ]
