import pytest

from truegreen.runs.error_text import parse_error
from truegreen.runs.model import Frame


def test_colour_code_frame_and_stack_leave_the_message():
    error = parse_error(
        'Error: failed\nReceived: "$1\x1b[7m2\x1b[27m"\n\n'
        "  13 |   // timeout\n> 14 |   await pay();\n     |   ^\n"
        "    at run (/ci/node_modules/lib/a.js:1:1)\n    at tick (node:internal/timers:5:1)\n"
        "    at Cart.pay (/ci/cart.ts:7:3)\n    at /ci/a.spec.ts:14:9"
    )
    assert error.message == 'Error: failed\nReceived: "$12"'
    assert error.stack == (Frame("/ci/cart.ts", 7, "Cart.pay"), Frame("/ci/a.spec.ts", 14))


@pytest.mark.parametrize(
    ("line", "frame"),
    [
        (r"at pay (D:\a b\x.ts:7:3)", Frame(r"D:\a b\x.ts", 7, "pay")),
        ("at async file:///ci/x.mjs:7:3", Frame("/ci/x.mjs", 7)),
        ("at /ci/app/(shop)/x.ts:7", Frame("/ci/app/(shop)/x.ts", 7)),
    ],
)
def test_stack_line(line, frame):
    assert parse_error(f"Error\n    {line}").stack == (frame,)


def test_a_time_of_day_is_no_stack_line():
    assert parse_error("Received: opens\n    at 10:30").message == "Received: opens\n    at 10:30"


def test_the_location_stands_in_for_a_stack():
    assert parse_error("Error", Frame("a.ts", 3)).stack == (Frame("a.ts", 3),)


def test_a_long_message_keeps_both_ends():
    message = parse_error("first " + "so at | " * 12_500 + "last").message
    assert (message[:5], message[-4:], len(message)) == ("first", "last", 20_003)
