"""A check reads as a use of the student's code, and a failure says what to type in again."""

import pickle
import re

import pytest

WORK = """
import collections, dataclasses, datetime, decimal, enum, fractions, random, sys

LIMIT = 5
Point = collections.namedtuple("Point", "x y")

class Colour(enum.Enum):
    RED = 1

class Overdrawn(Exception):
    pass

@dataclasses.dataclass(order=True)
class Money:
    cents: int
    def __add__(self, other):
        return Money(self.cents + other.cents)

class Account:
    def __init__(self, owner):
        self.owner, self.balance, self.notes = owner, 0, []
    def deposit(self, amount):
        self.balance += amount
    def withdraw(self, amount):
        if amount > self.balance:
            raise Overdrawn("too little")
    def pay(self, other, amount):
        other.deposit(amount)

class Liar:
    __eq__ = __lt__ = __contains__ = lambda self, other: True

class LyingText(str):
    __eq__ = lambda self, other: True

class Tally:
    total, closed = 0, False
    def __enter__(self): return self
    def __exit__(self, *error): self.closed = True
    def __round__(self): return self.total
    def __iadd__(self, more):
        self.total += more
        return self

def empty(items): items.clear()
def swell(items): items.extend(range(10**6))
def folder(): __import__("os").mkdir("made")
def same(value): return value
def nothing(*anything): pass
def unwritten(): raise NotImplementedError
def sort(items): items.sort()
def count(text): return collections.Counter(text)
def roll(generator): return generator.randint(1, 10**9), random.randint(1, 10**9)
def save(text): open("out.txt", "w").write(open("in.txt").read() + text)
def show(number): print(number)
def naturals():
    yield from range(10**9)
def greet():
    print("DEBUG hello")
    print("Hello,", input("Name? "))
def loop():
    while True: pass
def flood():
    while True: print("x" * 999)
def leave(): sys.exit(1)
def vanish(): __import__("os")._exit(1)
def hoard(): return [0] * 10**6

if __name__ == "__main__":
    print("Sum:", sum(map(int, iter(lambda: input("Number? "), ""))), *sys.argv[1:])
    sys.exit(3)
"""
TOP = """
from datetime import date, timedelta
from decimal import Decimal
from fractions import Fraction
from itertools import islice

SHARED = [1]

def size(of):
    return len(of)

def opened(amount):
    account = student.Account("Sample")
    account.deposit(amount)
    return account
"""
RIGHT = [
    "a, b = opened(5), opened(0)\na.pay(b, 2)\nb.owner = 'B'\n"
    "assert (b.owner, b.balance) == ('B', 2)",
    "assert student.LIMIT == student.work.LIMIT == 5",
    "for v in (None, True, 2**99, -0.5, 'é', b'x', (1, [2]), {1: {2}}, 1j, date(2030, 1, 2),"
    " timedelta(1), Decimal('0.10'), Fraction(1, 3)):\n"
    "    assert (student.same(v), type(student.same(v))) == (v, type(v))",
    "items = [2, 1]\nstudent.sort(items)\nassert items == [1, 2]",
    "assert student.count('aab') == {'a': 2, 'b': 1}",
    "point = student.Point(1, 2)\nx, y = point\nassert point == (1, 2) and point.y == y",
    "assert student.same(student.Colour.RED) is student.Colour.RED",
    "one = student.Money(1)\nassert one + one == student.Money(2) > one != 1\n"
    "assert repr(one) == 'Money(cents=1)' and isinstance(one, student.Money)",
    "assert hasattr(opened(1), 'owner') and not hasattr(opened(1), 'colour')",
    "with raises(student.Overdrawn, match='little') as caught:\n    opened(1).withdraw(2)\n"
    "assert caught.value.args == ('too little',)",
    "with raises(TypeError):\n    opened(1).deposit('2')",
    "assert list(islice(student.naturals(), 3)) == [0, 1, 2]",
    "will_type('Sample')\nstudent.greet()\nassert printed() == 'Name? \\nHello, Sample\\n'",
    "result = run('work.py', typed=[1, 2, ''], arguments=['x'])\n"
    "assert (result.lines[-1], result.status, len(result.screens)) == ('Sum: 3 x', 3, 4)",
    "items = [1]\nassert student.same(items) is items",
    "a = opened(1)\nnotes = a.notes\nnotes.append(1)\nassert a.notes == [1] and a.notes is notes",
    "assert type(opened(1)) is student.Account and issubclass(student.Overdrawn, Exception)\n"
    "assert isinstance(student.Point(1, 2), tuple) and not isinstance(opened(1), dict)",
    "write_file('in.txt', 'a')\nstudent.save('b')\nassert read_file('out.txt') == 'ab'",
    "with raises(FileNotFoundError):\n    student.save('the last check left no file')",
    "assert 4 in student.naturals()",
    "assert not hasattr(opened(1), '__len__') and not callable(opened(1)) and vars(opened(1))",
    "with student.Tally() as tally:\n    same = tally\n    tally += 2\n"
    "assert (same.total, same.closed, round(same)) == (2, True, 2)",
    "student.empty(SHARED)\nassert SHARED == []",
    "assert SHARED == [1]",
    "student.folder()",
    "student.folder()",
    "student.show('DEBUGGER')\nstudent.show('DEBUG 1')\nassert printed() == 'DEBUGGER\\n'",
    "assert run('work.py', typed=[1] * 600 + ['']).lines[-1] == 'Sum: 600'",
    "for n in student.same([*range(5000)])[:1000]:\n    assert student.same(n) == n",
    "assert student.same(0.1 + 0.2) == approx(0.3)",
]
WRONG = {
    "account = opened(5)\naccount.deposit(1)\nassert account.balance == 2 + 5": (
        "expected `account.balance` to be 7, but it is 6. The check ran:\n"
        "    import random; random.seed(N)\n    from work import Account\n"
        "    account = Account('Sample')\n    account.deposit(5)\n    account.deposit(1)\n"
        "    account.balance  # is 6"
    ),
    "n = 3\nassert n * 2 == student.same(n)": "expected `same(3)` to be 6, but it is 3",
    "assert student.same(0), 'it must be set'": "it must be set: expected `same(0)` to be true",
    "n = student.same(7)\nassert n > 0 and n < 5": "expected `n < 5`, but `n` is 7",
    "assert all(n < 2 for n in student.same([1, 2]))": "but `n` is 2",
    "assert 'Sum: 9' in run('work.py', ['1', '']).lines": "print the line 'Sum: 9', but it did not",
    "with raises(ValueError):\n    student.same(1)": "expected `same(1)` to raise ValueError",
    "with raises(KeyError):\n    opened(0).withdraw(1)": "expected KeyError, but got Overdrawn",
    "with raises(Exception):\n    student.unwritten()": "`unwritten` is not written yet",
    "student.Acount": "Did you mean `Account`",
    "student.same(1, 2)": "TypeError: same() takes 1",
    "assert len(student.nothing()) == 2": "`nothing()` is None, so",
    "first, second = student.same([1])": "but `same([1])` is [1]",
    "rows = student.nothing()\nfor row in rows:\n    pass": "`rows` is None, so",
    "assert student.Liar() == 5": "claims to equal everything",
    "assert student.Liar() != student.Liar()": "claims to equal everything",
    "assert [student.LyingText('a')] == ['b']": "claims to equal everything",
    "assert 5 in student.Liar()": "claims to contain everything",
    "assert student.Liar() < 5": "an object of class Liar",
    "assert student.show(6) == 6": "it must `return` it",
    "assert run('work.py', ['', 'more']).unread == 0": "1 line still to be typed",
    "run('work.py')": "EOFError",
    "student.hoard()": "too large",
    "items = []\nstudent.swell(items)": "too large",
    "assert 2 not in student.naturals()": "expected `2 not in",
    "x = student.nothing()\nassert f'{x:.2f}' == '1.00'": "`x` is None, so",
    "out = []\nout.append(student.nothing())\nassert sum(out) == 1": "`out` is [None], so",
    "assert size(of=student.nothing()) == 1": "`of` is None, so",
    "sorted(student.same([1, 'a']), key=lambda v: v + 1)": "`v` is 'a', so",
    "xs = [1]\nassert student.empty(xs) == min(xs)": "`xs` is [], so",
}


def test_what_a_check_can_do(try_checks):
    outcome = try_checks(WORK, *RIGHT, top=TOP)
    assert [check.text for check in outcome.failed] + outcome.notices == []
    assert outcome.score == 12


def test_a_failure_says_what_was_expected_what_came_and_what_led_to_it(try_checks):
    outcome = try_checks(WORK, *WRONG, top=TOP)
    assert (outcome.grader_fault, outcome.score) == (False, 0)
    for check, words in zip(
        pickle.loads(pickle.dumps(outcome)).checks, WRONG.values(), strict=True
    ):
        assert words in re.sub(r"seed\(\d+", "seed(N", check.text)
    assert "in Account.deposit" in outcome.checks[0].text


def test_the_calls_of_a_failure_can_be_typed_in_again(try_checks, tmp_path, monkeypatch):
    body = "a, b = opened(1), opened(2)\na.pay(b, student.roll(chance)[0])\nassert b.balance == 0"
    [check] = try_checks(WORK, body, top=TOP).checks
    *steps, last = check.failure.exhibit.lines
    (tmp_path / "work.py").write_text(WORK)
    monkeypatch.syspath_prepend(tmp_path)
    exec("\n".join(steps), scope := {})
    assert last == f"b.balance  # is {scope['b'].balance}"


def test_chance_is_seeded_and_a_case_can_be_replayed(try_checks):
    body = "assert sum(student.roll(chance)) % 3"
    first = try_checks(WORK, body, options=", cases=40").checks[0].failure
    again = try_checks(WORK, body, options=", cases=40", replay=first.case)
    assert again.checks[0].failure.message == first.message
    assert "roll(random.Random(" in again.story


@pytest.mark.parametrize("call", ["loop()", "flood()", "leave()", "vanish()"])
def test_a_loop_a_flood_or_an_exit_costs_only_that_check(try_checks, call):
    outcome = try_checks(WORK, RIGHT[1], f"student.{call}", RIGHT[3], options=", seconds=0.5")
    assert ([c.number for c in outcome.failed], outcome.grader_fault) == (["A2"], False)
    assert call in outcome.failed[0].text


@pytest.mark.slow
def test_a_script_that_hangs_is_not_waited_for_twice(try_checks, monkeypatch):
    monkeypatch.setattr("autograder.sandbox.remote.TOTAL_SECONDS", 12)
    code = "def ok(): return 1\nwhile __name__ == '__main__': pass"
    outcome = try_checks(code, *["run('work.py')"] * 4, "student.ok()", options=", seconds=0.1")
    assert [check.number for check in outcome.failed] == ["A1", "A2", "A3", "A4"]


def test_a_checks_own_loop_ends_though_the_students_values_never_do(try_checks, monkeypatch):
    monkeypatch.setattr("autograder.proxies.session.MOST_STEPS", 50)
    outcome = try_checks(WORK, "list(student.naturals())", RIGHT[1])
    assert ["stopped after" in check.text for check in outcome.checks] == [True, False]


def test_one_check_sees_nothing_of_another(try_checks):
    assert try_checks(WORK, "student.work.LIMIT = 6", RIGHT[1]).score == 12


@pytest.mark.parametrize(
    "body",
    [
        "student.same(1)\n1 / 0",
        "assert student.same(1) == {}['typo']",
        "assert student.same(1) == undefined",
        "raise ValueError(student.same(1))",
        "student.same(lambda: 1)",
        "with raises('ValueError'):\n    student.same(1)",
        "try:\n    opened(0).withdraw(1)\nexcept student.Overdrawn:\n    pass",
    ],
)
def test_any_other_exception_is_the_graders_fault(try_checks, body):
    assert try_checks(WORK, body, top=TOP).grader_fault


@pytest.mark.parametrize(
    ("top", "options", "said"),
    [
        ("", ", 'coed'", "has the part 'coed'. Give it one that course.yml has"),
        ("def test_bare(): pass", "", "test_bare in autograder/checks/"),
        ("Account = student.Account", "", "only while a check runs"),
        ("@check\ndef test_bare(): pass", "", 'write @check("A1")'),
    ],
)
def test_a_mistake_in_a_file_of_checks_is_named(try_checks, top, options, said):
    outcome = try_checks(WORK, RIGHT[1], top=top, options=options)
    assert (outcome.grader_fault, said in outcome.notices[-1]) == (True, True)


def test_checks_of_one_rule_are_numbered_apart(try_checks):
    outcome = try_checks(WORK, RIGHT[1], top="@check('A1')\ndef test_more(): assert False")
    assert [(c.number, c.score) for c in outcome.checks] == [("A1.1", 0), ("A1.2", 6)]
