"""The intent rule: a message is weighed against its hunk. None means that it could be read either way."""

import pytest

from tests.diagnosis.histories import change_of, changes_of
from truegreen.diagnosis.changes.words import words
from truegreen.diagnosis.intent.behaviour import behaviour_intent, format_intent, looks_intent, setting_intent
from truegreen.diagnosis.intent.features import ending_intent, step_intent
from truegreen.diagnosis.intent.message import read_message
from truegreen.diagnosis.intent.removal import removal_intent, switch_intent
from truegreen.diagnosis.intent.values import looks_broken, value_intent


def value_meant(message, source, old, new, about):
    changes = changes_of(message, source.format(old), source.format(new))
    return value_intent(changes.swap(old, new), [], old, new, words(about)).meant


@pytest.mark.parametrize(
    ("message", "meant"),
    [
        ("Raise the late fee to $12", True),
        ("Late fee is now 12 dollars", True),
        ("Charge twelve dollars as the late fee", True),
        ("Late fee: 8 -> 12", True),
        ("Raise the late fee by $4", True),
        ("Raise the late fee by 50%", True),
        ("Raise the late fee", True),
        ("Update the late fee", True),
        ("chore: new tariff\n\nThe late fee goes from 8 to 12.", True),
        ("refactor: extract constants\n\nAlso raise the late fee to 12.", True),
        ("Raise the late fee to $10", False),
        ("Lower the late fee", False),
        ("refactor: extract the late fee", False),
        ("Simplify the late fee", False),
        ("feat: fees", False),
        ("feat: show the late fee in bold", False),
        ("Add tests for the late fee", False),
        ("Document the late fee", False),
        ("Fix a crash in the late fee", False),
        ("BREAKING CHANGE: intentional, update the tests", False),
        ("Tidy up (#12)", False),
        ("FEE-12 tidy up", False),
        ("Upgrade to Node 12", False),
        ("Bump eslint to 12", False),
        ("Add 12 new stations", False),
        ("Rework billing\n\nThe late fee stays as it is.", False),
        ("Do not raise the late fee", False),
        ('Revert "Raise the late fee to 12"', False),
        ("", False),
    ],
)
def test_a_changed_number(message, meant):
    assert value_meant(message, "const LATE_FEE = {};", "8", "12", "charges the late fee") is meant


@pytest.mark.parametrize(
    ("message", "was", "now", "old", "new", "meant"),
    [
        ("The late fee is 3% now", "5", "3", "$105.00", "$103.00", True),
        ("The late fee is 3% now", "0.02", "0.03", "$102.00", "$103.00", True),
        ("The late fee is 3% now", "5", "0.03", "$105.00", "$100.03", False),
        ("Lower the late fee to $6", "8", "6", "$8", "$6", True),
        ("Lower the late fee to $6", "8", "6", "$8", "$4", False),
    ],
)
def test_an_announced_number_must_be_carried_out(message, was, now, old, new, meant):
    changes = changes_of(message, f"const LATE_FEE = {was};", f"const LATE_FEE = {now};")
    assert value_intent(changes.swap(old, new), [], old, new, words("late fee")).meant is meant


@pytest.mark.parametrize(("name", "explains"), [("LOAN_WEEKS", True), ("GRACE_HOURS", False)])
def test_one_is_seven_only_in_weeks(name, explains):
    changes = changes_of("Change the loans", f"const {name} = 8;", f"const {name} = 1;")
    assert (changes.swap("Due in 8", "Due in 7") is not None) is explains


@pytest.mark.parametrize(
    ("message", "meant"), [("Raise the late fee", False), ("Raise the late fee to 80", True)]
)
def test_a_tenfold_number_must_be_spelled_out(message, meant):
    assert value_meant(message, "const LATE_FEE = {};", "8", "80", "charges the late fee") is meant


@pytest.mark.parametrize(
    ("message", "meant"),
    [
        ('Say "Enjoy the ride" after a booking', True),
        ("Change Booking confirmed to Enjoy the ride", True),
        ("Reword the booking confirmation", True),
        ("Make the confirmation message friendlier", True),
        ("refactor: move the strings\n\nThe confirmation now reads “Enjoy the ride”.", True),
        ("Update copy", None),
        ("Move the strings to a constants file", False),
        ("refactor: reword the booking confirmation helper", False),
        ("feat: booking confirmation", False),
        ('Rename "Sign in" to "Log in"', False),
        ("Fix a typo in the booking confirmation", False),
        ("Send the booking confirmation by mail", False),
        ("Call the booking API only once", False),
        ("Read the booking from the cache", False),
        ("Handle the case of a double booking", False),
        ("Restyle the toast\n\nThe confirmation's wording is unchanged.", False),
    ],
)
def test_a_changed_text(message, meant):
    source = "toast('{}');"
    assert (
        value_meant(message, source, "Booking confirmed", "Enjoy the ride", "shows the confirmation") is meant
    )


def test_a_spelling_fix_is_meant():
    assert value_meant("Fix a typo", "toast('{}');", "Booking recieved", "Booking received", "books") is True


def test_no_message_makes_a_raw_key_a_meant_text():
    message = "Reword the booking confirmation"
    assert value_meant(message, "toast('{}');", "Booking confirmed", "booking.done", "confirmation") is False


@pytest.mark.parametrize(
    ("value", "broken"),
    [
        ("$NaN", True),
        ("Hello undefined", True),
        ("[object Object]", True),
        ("Invalid Date", True),
        ("Hello {{ name }}", True),
        ("cart.empty.title", True),
        ("$15.00", False),
        ("Nancy", False),
        ("Your cart is empty.", False),
    ],
)
def test_values_that_are_no_text_for_users(value, broken):
    assert looks_broken(value) is broken


@pytest.mark.parametrize(
    ("message", "meant"),
    [
        ("Remove the share button", True),
        ("Drop sharing\n\nNobody used it.", True),
        ("Stop offering the share button", True),
        ("The share button is removed", True),
        ('Revert "Add a share button"', True),
        ("Remove unused code", False),
        ("Remove the print button", False),
        ("Remove the border from the share button", False),
        ("Remove the share button's tooltip", False),
        ("Restyle the share button", False),
        ("Don't hide the share button on phones", False),
        ("Avoid removing the share button", False),
        ('Revert "Remove the share button"', False),
        ("Remove the print button, but the share button stays", False),
        ("feat!: new toolbar", False),
    ],
)
def test_a_removed_element(message, meant):
    change = change_of(
        message, '<nav>\n<button id="share">Share</button>\n</nav>', "<nav>\n</nav>", "ride.html"
    )
    assert removal_intent(change, [], words("share"), words("shares a ride")).meant is meant


@pytest.mark.parametrize(
    ("message", "meant"),
    [
        ("Turn off sharing", True),
        ("Turn off printing", False),
        ("refactor: collect the sharing flags", False),
    ],
)
def test_a_flag_turned_off(message, meant):
    change = change_of(message, "sharing: true,", "sharing: false,")
    assert switch_intent(change, [], words("shares a ride")).meant is meant


@pytest.mark.parametrize(
    ("message", "meant"),
    [
        ("Require a phone number to book", True),
        ("Ask for the rider's phone", True),
        ("Add an optional phone field", False),
        ("Do not require a phone number", False),
        ("Require Node 20", False),
        ("refactor: extract the required phone field", False),
    ],
)
def test_a_new_step(message, meant):
    change = change_of(message, '<input id="phone">', '<input id="phone" required>', "form.html")
    assert step_intent(change, words("phone"), words("books a bike")).meant is meant


@pytest.mark.parametrize(
    ("message", "meant"),
    [
        ("Don't close the dialog on Escape", True),
        ("Escape no longer closes the dialog", True),
        ("Stop closing the dialog", True),
        ("Don't close the dialog on blur", False),
        ("Don't reset the dialog on Escape", False),
        ("The dialog no longer crashes on Escape", False),
        ("Close the dialog faster on Escape", False),
    ],
)
def test_an_ended_behaviour(message, meant):
    change = change_of(message, "if (key === 'Escape') close();", "")
    assert ending_intent(change, words("closes the dialog on Escape")).meant is meant


@pytest.mark.parametrize(
    ("message", "new", "meant"),
    [
        ("List the newest rides first", "Tuesday\nMonday", True),
        ("Fix sorting of the first page", "Tuesday\nMonday", False),
        ("Speed up the list of rides", "Tuesday\nMonday", False),
        ("List the newest rides first", "", False),
        ("List the newest rides first", "undefined\nundefined", False),
    ],
)
def test_a_changed_order(message, new, meant):
    change = change_of(message, "show(rides);", "show(rides.sort(byDay).reverse());")
    assert behaviour_intent(change, "Monday\nTuesday", new, words("lists rides"), False).meant is meant


@pytest.mark.parametrize(
    ("message", "old", "new", "meant"),
    [
        ("Show the clock in the short form now", "clock: 'long',", "clock: 'short',", True),
        ("Fix the clock", "clock: 'long',", "clock: 'short',", False),
        ("Speed up the clock's tests", "clock: 'long',", "clock: 'short',", False),
        ("Update the clock", "on('tick', drawClock);", "on('tock', drawClock);", False),
    ],
)
def test_a_changed_setting(message, old, new, meant):
    assert setting_intent(change_of(message, old, new), [], words("clock")).meant is meant


@pytest.mark.parametrize(
    ("message", "meant"),
    [("Redesign the header", True), ("Redesign the footer", False), ("Tidy the header", False)],
)
def test_a_changed_look(message, meant):
    change = change_of(message, "color: red;", "color: blue;", "site.css")
    assert looks_intent(change, words("the header looks right")).meant is meant


@pytest.mark.parametrize(
    ("message", "restructures"),
    [
        ("refactor(cart): split the totals", True),
        ("Extract a helper", True),
        ("Move the prices to a config file", True),
        ("New totals\n\nNo behaviour change.", True),
        ("feat: gift cards", False),
        ("Move the button to the header", False),
    ],
)
def test_messages_that_speak_only_of_code(message, restructures):
    assert read_message(message).restructures is restructures


@pytest.mark.parametrize(
    ("message", "meant"),
    [("Spell out the month", True), ("Localise the dates", True), ("Fix a crash in dates", False)],
)
def test_the_same_date_in_another_form(message, meant):
    change = change_of(message, 'return date(day, "d/m/Y")', 'return date(day, "j F Y")')
    assert format_intent(change, "14/03/2024", "14 March 2024").meant is meant
