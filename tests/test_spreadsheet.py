import csv
import io

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from coursepack.records.tables import csv_bytes


def cells(data, delimiter=","):
    text = io.StringIO(data.decode("utf-8-sig"), newline="")
    return [cell for row in csv.reader(text, delimiter=delimiter) for cell in row]


@pytest.mark.parametrize("formula", ["=1+1", "+A1", "-2+3", "@SUM(A1)", " =1", "\t=1", "＝1"])
def test_a_formula_is_marked_as_text(formula):
    assert cells(csv_bytes([[formula]]))[0].startswith("'")


def test_numbers_and_names_are_left_alone():
    row = ["-1.5", "-1,5", "007", "Anne-Marie O'Sample", "a+b@example.edu", 'Say "hi", twice']
    assert cells(csv_bytes([row])) == row


def test_accents_come_with_the_mark_that_excel_needs():
    assert csv_bytes([["Sámple 学生"]]) == "\ufeffSámple 学生\r\n".encode()
    assert csv_bytes([["Sample"]]) == b"Sample\r\n"


def test_nothing_reaches_a_terminal_that_it_would_obey():
    assert cells(csv_bytes([["\x1b[2J\r\udc80"]])) == [r"\x1b[2J\r\udc80"]


@settings(derandomize=True, max_examples=200, deadline=None, database=None)
@given(st.lists(st.text('=@a;,"\t\n\r ', max_size=6), min_size=1, max_size=3))
def test_no_cell_is_a_formula_whichever_separator_the_spreadsheet_expects(row):
    for delimiter in ",;\t":
        opened = cells(csv_bytes([row]), delimiter)
        assert not any(cell.lstrip().startswith(("=", "@")) for cell in opened)
