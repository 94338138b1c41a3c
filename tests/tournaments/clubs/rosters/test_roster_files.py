"""A roster gives the same students, however it was saved."""

import io
from zipfile import ZIP_DEFLATED, ZipFile

import pytest
import xlsxwriter

from aloka_tournaments.clubs.rosters.layout import choose_table, guess_layout
from aloka_tournaments.clubs.rosters.students import read_students
from aloka_tournaments.clubs.rosters.tables import read_tables
from aloka_tournaments.refusals import RefusedError

PLAIN = """Prénom,Nom,Email,Student id,Team
Aïcha,N’Diaye,aicha@example.org,007,Lions
Noël,Okello,noel@example.org,0120,
"""
STUDENTS = [
    ("Aïcha N’Diaye", "aicha@example.org", "007", "Lions"),
    ("Noël Okello", "noel@example.org", "0120", ""),
]
HEADER, BODY = PLAIN.split("\n", 1)


def roster_of(data):
    tables = read_tables(io.BytesIO(data.encode() if isinstance(data, str) else data))
    table = tables[choose_table(tables)]
    return read_students(table, guess_layout(table))


def students_of(data):
    roster = roster_of(data)
    assert roster.problems == []
    return [(each.name, each.email, each.student_id, each.team) for each in roster.students]


def xlsx(fill):
    file = io.BytesIO()
    with xlsxwriter.Workbook(file, {"in_memory": True}) as workbook:
        fill(workbook)
    return file.getvalue()


def ods(rows):
    spaces = " ".join(
        f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
        for name in ("office", "table", "text")
    )
    file = io.BytesIO()
    with ZipFile(file, "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest/>")
        archive.writestr(
            "content.xml",
            f"<office:document-content {spaces}><office:body><office:spreadsheet>"
            f'<table:table table:name="List">{rows}</table:table>'
            "</office:spreadsheet></office:body></office:document-content>",
        )
    return file.getvalue()


def ods_row(*cells, times=1):
    """Digits are a number, shown as they are written."""
    kinds = [f'"float" office:value="{int(c)}"' if c.isdigit() else '"string"' for c in cells]
    inside = "".join(
        f"<table:table-cell office:value-type={kind}><text:p>{cell}</text:p></table:table-cell>"
        for kind, cell in zip(kinds, cells, strict=True)
    )
    return f'<table:table-row table:number-rows-repeated="{times}">{inside}</table:table-row>'


SAVED = {
    "plain": PLAIN,
    "windows": PLAIN.replace(",", ";").replace("\n", "\r\n").encode("cp1252"),
    "utf-8 with a mark": PLAIN.encode("utf-8-sig"),
    "unicode text": PLAIN.replace(",", "\t").encode("utf-16"),
    "old mac lines": PLAIN.replace("\n", "\r"),
    "bars": PLAIN.replace(",", " | "),
    "stated separator": "sep=:\n" + PLAIN.replace(",", ":"),
    "title": "Course, year, term\nName:;Game AI\n\n" + PLAIN.replace(",", ";"),
    "blank lines": "\n" + PLAIN.replace("\n", "\n,,,,\n\n"),
    "empty first column": "".join(f",{line},\n" for line in PLAIN.splitlines()),
    "quoted": '"' + PLAIN.strip().replace(",", '", "').replace("\n", '"\n"') + '"',
    "formula ids": PLAIN.replace("007", '="007"').replace("0120", '"=""0120"""'),
    "apostrophe ids": PLAIN.replace("007", "'007"),
    "decomposed": PLAIN.replace("ï", "i\u0308").replace("é", "e\u0301"),
    "placeholder": PLAIN.replace("0120,", "0120,N/A"),
    "no group": PLAIN.replace("0120,", "0120,Aucun groupe"),
    "short row": PLAIN.replace("0120,", "0120"),
    "links": PLAIN.replace("aicha@", "mailto:aicha@").replace(
        "noel@example.org", "N <noel@example.org>"
    ),
    "total": PLAIN + "\nTotal,2\n",
    "ruled": f"```\n{HEADER}\n---,---,---\n{BODY}```\n",
    "joined files": PLAIN + PLAIN,
}


@pytest.mark.parametrize("data", SAVED.values(), ids=SAVED)
def test_every_way_of_saving_gives_the_same_students(data):
    assert students_of(data) == STUDENTS


@pytest.mark.parametrize(
    "header",
    [
        '"First name","Last name","Email address","ID number",Groups',
        '"First name",Surname,"Email address","ID number",Group',
        'Prénom,"Nom de famille","Adresse de courriel","Numéro d’identification",Groupes',
        "PRENOM,NOM,MAIL,N° ÉTUDIANT,ÉQUIPE",
        "Prénom(s),Nom,E-mail institutionnel,Matricule,Binôme",
        "given_name,family_name,e_mail,reg_no,team_name",
        "Name,Surname,Student Email,Student #,Team (optional)",
    ],
)
def test_headers_in_english_and_french(header):
    assert students_of(f"{header}\n{BODY}") == STUDENTS


def test_other_columns_are_ignored_and_a_team_wins_over_a_group():
    text = 'N°;Groupe;Nom et prénom;Note;Équipe;Remarque\n1;TD2;Diallo, Awa;12,5;3.0;"a\nb"\n'
    assert students_of(text) == [("Diallo, Awa", "", "", "3")]


@pytest.mark.parametrize(
    "cell", ["20240012.0", "20\u202f240\u202f012", "20,240,012.00", "20.240.012", "2,0240012E+07"]
)
def test_an_id_that_was_formatted_as_a_number(cell):
    assert students_of(f"Name;ID\nAma;{cell}\n") == [("Ama", "", "20240012", "")]


def test_a_list_of_bare_names_keeps_its_commas():
    assert students_of('Name\n"Diallo, Awa"\nCount Basie\n') == [
        ("Diallo, Awa", "", "", ""),
        ("Count Basie", "", "", ""),
    ]


def test_groups_too_large_to_be_teams_are_not_teams():
    text = "Name,Groups\n" + "".join(f"Student {n},Monday\n" for n in range(11))
    assert {team for *_rest, team in students_of(text)} == {""}


def test_every_wrong_row_is_named_by_its_line_in_the_file():
    text = (
        'Title\n\nName,Email,ID,Note\nAma,ama@example.org,1,"two\nlines"\nKofi,kofi,2,\n\n'
        f"Yaw,,2.02E+11,\nDiallo, Awa,awa@example.org,4,x\n,,,alone\n{'x' * 151},,6,\nA\x07,,7,\n"
    )
    causes = ["not an e-mail", "rounded", "more cells", "no name", "at most 150", "control"]

    problems = roster_of(text).problems

    assert [line for line, _problem in problems] == [6, 8, 9, 10, 11, 12]
    assert all(cause in problem for cause, (_line, problem) in zip(causes, problems, strict=True))


def test_a_workbook_keeps_its_lines_and_the_zeros_that_it_shows():
    def fill(workbook):
        workbook.add_worksheet("About").write("A1", "Exported on Monday")
        sheet = workbook.add_worksheet("List")
        sheet.write("B2", "Game AI")
        sheet.write_row("B4", ["Nom", "Matricule", "Équipe"])
        sheet.write_row("B5", ["Text", "007"])
        sheet.write_row("B6", ["Number", 123])
        sheet.merge_range("D5:D6", 42, workbook.add_format())
        sheet.write("B8", "Padded")
        sheet.write("C8", 42, workbook.add_format({"num_format": "00000"}))

    students = roster_of(xlsx(fill)).students

    assert [(each.line, each.student_id, each.team) for each in students] == [
        (5, "007", "42"),
        (6, "123", "42"),
        (8, "00042", ""),
    ]


def test_an_ods_file():
    rows = "".join(ods_row(*line.rstrip(",").split(",")) for line in PLAIN.splitlines())
    # LibreOffice ends a sheet that has a style with all its empty cells.
    rows += (
        '<table:table-row table:number-rows-repeated="1048000">'
        '<table:table-cell table:number-columns-repeated="1024"/></table:table-row>'
    )
    assert students_of(ods(rows)) == STUDENTS


def far_corners(corner):
    def fill(workbook):
        sheet = workbook.add_worksheet()
        sheet.write("A1", "Name")
        sheet.write(corner, "x")

    return xlsx(fill)


def packed_zeros():
    file = io.BytesIO()
    with ZipFile(file, "w", ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("xl/sharedStrings.xml", bytes(51 * 2**20))
    return file.getvalue()


REFUSED = {
    "empty": (lambda: b" \n,,\n", "empty"),
    "heavy": (lambda: b"x" * (2 * 2**20 + 1), "2 MB"),
    "long": (lambda: b"Ama\n" * 5001, "5000 rows"),
    "wide": (lambda: b"a," * 1001, "1000 columns"),
    "sparse": (lambda: far_corners("Z20000"), "too large"),
    "past the memory": (lambda: far_corners("XFD5000"), "too large"),
    "past the library": (lambda: far_corners("XFD20000"), "too large"),
    "zero byte": (lambda: b"Name\nAma\0\n", "Line 2 has a zero byte"),
    "packed": (packed_zeros, "too large"),
    "cut short": (lambda: far_corners("A2")[:900], "cannot be read"),
    "pdf": (lambda: b"%PDF-1.7\n", "cannot be read"),
    "open quote": (lambda: b'Name,Note\nAma,"x\nKofi,y\n', "Line 2: a quotation mark"),
}


@pytest.mark.parametrize(("make", "cause"), REFUSED.values(), ids=REFUSED)
def test_a_file_that_is_no_roster_is_refused_with_the_cause(make, cause):
    with pytest.raises(RefusedError, match=cause):
        roster_of(make())


@pytest.mark.slow
def test_a_tiny_file_that_repeats_its_cells_is_refused():
    with pytest.raises(RefusedError, match="too large"):
        roster_of(ods(ods_row(*["x"] * 50, times=1_000_000)))
