"""What only a workbook can hold: tabs, formulas, merged cells and parts that unpack huge."""

import datetime
import io
import zipfile

import pytest
from openpyxl.xml.constants import REL_NS, SHEET_MAIN_NS

from scorekeeper.transfer.errors import TransferError
from tests.transfer.test_sheets import read, totals, workbook


def test_a_workbook_leaves_out_its_standings_and_says_so():
    game = [["Round", "Ann", "Bob"], [1, "=10+15", 0], [2, 0, 5], ["Total", "=SUM(B2:B3)", "=SUM(C2:C3)"]]
    standings = [["Player", "Total"], ["Ann", 25], ["Bob", 5]]
    [game], [warning] = read(workbook(Notes=[["Bring cake"]], Standings=standings, **{"4 May 2021": game}))
    assert (game.totals, game.date) == ({"Ann": 25, "Bob": 5}, datetime.date(2021, 5, 4))
    assert "“Standings”" in warning


def test_a_date_merged_down_its_games_belongs_to_each():
    rows = [["Date", "Ann", "Bob"], [datetime.date(2021, 5, 4), 110, 95], [None, 80, 150]]
    games, _ = read(workbook(merged="A2:A3", Scores=rows))
    assert [game.date for game in games] == [datetime.date(2021, 5, 4)] * 2


def test_a_score_that_is_an_uncalculated_formula_is_refused():
    with pytest.raises(TransferError, match="Tab “Scores”, row 3: Ann’s “=B2\\+5” is a formula"):
        read(workbook(Scores=[["Round", "Ann", "Bob"], [1, 10, 0], [2, "=B2+5", 5]]))


def rewritten(data, part, old, new):
    file = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as source, zipfile.ZipFile(file, "w", 8, compresslevel=1) as package:
        for name in source.namelist():
            package.writestr(name, source.read(name).replace(old, new) if part in name else source.read(name))
    return file.getvalue()


DATED = [["Date", "Ann", "Bob"], [datetime.date(2021, 5, 4), 10, 5]]


def with_shared_texts(data):
    """As Excel keeps its words: in a part of their own, here with formatting and a pronunciation."""
    kind = b"application/vnd.openxmlformats-officedocument.spreadsheetml.sharedStrings+xml"
    listed = b'<Override PartName="/xl/sharedStrings.xml" ContentType="%s"/></Types>' % kind
    data = rewritten(data, "Content_Types", b"</Types>", listed)
    link = b'<Relationship Id="s" Type="/sharedStrings" Target="sharedStrings.xml"/></Relationships>'
    data = rewritten(data, "workbook.xml.rels", b"</Relationships>", link)
    file = io.BytesIO(rewritten(data, "sheet1", b'"inlineStr"><is><t>Ann</t></is>', b'"s"><v>0</v>'))
    with zipfile.ZipFile(file, "a") as package:
        runs = "<r><t>An</t></r><r><t>nie</t></r><rPh sb='0' eb='1'><t>ani</t></rPh>"
        package.writestr("xl/sharedStrings.xml", f'<sst xmlns="{SHEET_MAIN_NS}"><si>{runs}</si></sst>')
    return file.getvalue()


def test_a_shared_text_is_read_whole():
    assert totals(with_shared_texts(workbook(Scores=DATED))) == [{"Annie": 10, "Bob": 5}]


def test_a_strict_open_xml_workbook_is_read():
    data = workbook(Scores=DATED)
    for old, new in [
        (b"schemas.openxmlformats.org/spreadsheetml/2006", b"purl.oclc.org/ooxml/spreadsheetml"),
        (b"schemas.openxmlformats.org/officeDocument/2006", b"purl.oclc.org/ooxml/officeDocument"),
        (b't="n"><v>44320', b't="d"><v>2021-05-04T00:00:00'),
    ]:
        data = rewritten(data, "", old, new)
    [game], _ = read(data)
    assert (game.date, game.totals) == (datetime.date(2021, 5, 4), {"Ann": 10, "Bob": 5})


def test_a_formula_filled_down_that_gave_nothing_is_a_blank():
    blank = b'<c r="D2" t="str"><f t="shared" si="0"/><v></v></c></row></sheetData>'
    assert totals(rewritten(workbook(Scores=DATED), "sheet1", b"</row></sheetData>", blank)) == [{"Ann": 10, "Bob": 5}]


def test_a_hidden_tab_is_named():
    data = rewritten(workbook(New=DATED, Old=DATED), "workbook", b'"2" state="visible"', b'"2" state="hidden"')
    [_], [warning] = read(data)
    assert "“Old” is hidden" in warning


@pytest.mark.parametrize(
    ("part", "before", "filler", "times", "limit"),
    [
        ("sheet1", b"</row>", b"<c/>", 600_000, "500,000 cells"),
        ("sheet1", b"</row>", b"<c><v>1</v></c>", 2_000, "1,000 columns"),
        ("workbook.xml", b"</sheets>", b"<sheet />", 6_000, "5,000 tabs"),
        (
            "workbook.xml",
            b"</sheets>",
            b'<sheet name="A" sheetId="2" xmlns:r="%s" r:id="rId1"/>' % REL_NS.encode(),
            1_000,
            "500,000 cells",
        ),
        ("styles", b"</cellXfs>", b"<xf/>", 400_000, "100,000 styles"),
        ("sharedStrings", b"</sst>", b"<si/>", 500_000, "100,000 different texts"),
    ],
)
def test_a_workbook_with_a_huge_part_is_refused_by_its_limit(part, before, filler, times, limit):
    with pytest.raises(TransferError, match=limit):
        read(rewritten(with_shared_texts(workbook(Scores=DATED)), part, before, filler * times + before))


def test_a_workbook_that_unpacks_to_too_much_is_refused(monkeypatch):
    monkeypatch.setattr("scorekeeper.transfer.sheets.workbooks.MOST_UNPACKED", 1000)
    with pytest.raises(TransferError, match="over 200 MB"):
        read(workbook(Scores=DATED))
