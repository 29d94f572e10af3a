import pytest
from course.roster.class_list import Student, read_class_list

PLAIN = [("Zoë Alpha", ""), ("Bee Beta", "")]
FILED = [("Alpha, Zoë", ""), ("Beta, Bee", "")]
NUMBERED = [("Zoë Alpha", "10001"), ("Bee Beta", "10002")]
MAILED = [("Zoë Alpha", "a@example.org"), ("Bee Beta", "b@example.org")]


@pytest.fixture
def read(tmp_path):
    def read(data, **named):
        path = tmp_path / "class.csv"
        path.write_bytes(data if isinstance(data, bytes) else data.encode())
        return read_class_list(path, named).students

    return read


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("delimiter", ",;\t")
@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
def test_as_spreadsheets_save_it(read, encoding, delimiter, ending):
    text = "Spring list||\n||\nSurname|First name|ID\nAlpha|Zoë|10001\n||\nBeta|Bee|10002\n"
    assert read(text.replace("|", delimiter).replace("\n", ending).encode(encoding)) == NUMBERED


@pytest.mark.parametrize(
    ("text", "students"),
    [
        ("Zoë Alpha\n\n Bee  Beta ", PLAIN),
        ("Zoe\u0308 Alpha,,\nBee Beta,,", PLAIN),
        ("Alpha, Zoë\nBeta, Bee", FILED),
        ("Name\nMax\nMin\nAverage", [("Max", ""), ("Min", "")]),
        ("Name\nAlpha, Zoë\nBeta, Bee", FILED),
        ('"Alpha, Zoë"\n"Beta, Bee"', FILED),
        ("Name;Mark\nAlpha, Zoë;1,5\nBeta, Bee;2,5", FILED),
        ("sep=,\nName\nZoë Alpha\nName\nBee Beta", PLAIN),
        ("No.,Name,Surname\n1,Zoë,Alpha\n2,Bee,Beta", PLAIN),
        ("Name,Surname\nZoë Alpha,Alpha\nBee Beta,Beta", PLAIN),
        ('Name,Notes\nZoë Alpha,"two,\nlines"\nBee Beta', PLAIN),
        ("10001, Zoë Alpha\n10002, Bee Beta", NUMBERED),
        ("Name,Student No.\nZoë Alpha,10001.0\nBee Beta,10002.0", NUMBERED),
        ("Zoë Alpha,a@example.org\nBee Beta,b@example.org", MAILED),
        ("Name,ID number,E-mail\nZoë Alpha,,a@example.org\nBee Beta,,b@example.org", MAILED),
    ],
)
def test_layouts(read, text, students):
    assert read(text) == students


def test_headings_can_be_named(read):
    text = "Nom;Prénom;Matricule\nAlpha;Zoë;10001\nBeta;Bee;10002"
    assert read(text, first="prénom", last="Nom", id="Matricule") == NUMBERED
    with pytest.raises(ValueError, match="--columns"):
        read(text)
    with pytest.raises(ValueError, match="No row has the headings"):
        read(text, name="Nom", id="Numéro")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("\n,,\n", "empty"),
        ("Name\n", "no students"),
        (b"PK\3\4 workbook", "save it as CSV"),
        (b"Name\nAy\0\nBee\n\n", "as CSV"),
        ("Ay Alpha,Red\nBee Beta,Blue", "Line 1.*several columns"),
        ("1,Ay Alpha\n2,Bee Beta", "Line 1.*several columns"),
        ("Maths 201\nAy Alpha\nBee Beta", "Line 1.*title"),
        ("Markov Chains\n\nAy Alpha\nBee Beta", "Line 1.*title"),
        ("Teilnehmer\nAy Alpha\nBee Beta", "Line 1.*title"),
        ("Ay Alpha\nName\nZed Zeta", "Line 1.*above the headings"),
        ("Name,Mark\nAy Alpha,2\nNotes follow,2", "Line 3.*note"),
        ("Name,ID\nAy Alpha,2\nTotal,1", "Line 3.*total"),
        ("Name\nAy Alpha\nALPHA, Ay", "Line 3.*same student as line 2"),
        ("Name,ID\nAy Alpha,7\nBee Beta,007", "Line 3.*same student as line 2"),
        ("Name,ID\nAy Alpha,7\nBee Beta,", "Line 3.*no ID"),
        ("Name,ID\n,7", "Line 2.*no name"),
        ("Name,ID\nAy Alpha,1.23E+11", "Line 2.*rounded"),
        ("Name,ID\nAlpha, Ay,7", "Line 2.*more columns"),
        ('Name,ID\n"Ay Alpha,7\nBee Beta,8', "Line 2.*quotation mark"),
        ('Name\n"Ay Alpha\nBee Beta"', "Line 2.*quotation mark"),
        ("First name,Family\nAy,Alpha", "part of a name"),
        ("Name,Student\nAy Alpha,7", "more than one name"),
    ],
)
def test_refusals(read, text, cause):
    with pytest.raises(ValueError, match=f"class.csv.*{cause}"):
        read(text)


def test_respelling_a_name_keeps_the_identity():
    assert Student("O’Alpha, Ay", "").identity == Student("AY O'Alpha", "").identity
    assert Student("Ay", "007").identity == Student("Aye", "7").identity
