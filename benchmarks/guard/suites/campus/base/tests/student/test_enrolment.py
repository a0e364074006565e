import pytest
from playwright.sync_api import expect
from uikit import Standing

from ..support.data import COURSES
from ..support.decorators import regulation

ALGEBRA = COURSES["algebra"]["code"]
CERAMICS = COURSES["ceramics"]["code"]


@pytest.fixture
def enrolled(catalogue, basket):
    catalogue.add(ALGEBRA)
    catalogue.go_to_basket()
    basket.enrol()
    basket.should_flash("You are enrolled on 1 course")
    return basket


class TestEnrolling:
    @pytest.mark.smoke
    def test_place_is_kept(self, page, enrolled):
        page.reload()
        enrolled.should_stand(ALGEBRA, Standing.ENROLLED)
        expect(enrolled.credits).to_have_text("20 / 60")

    @regulation("4.7")
    def test_full_course_has_a_waiting_list(self, catalogue, basket):
        catalogue.add(CERAMICS)
        catalogue.go_to_basket()
        basket.enrol()
        basket.should_stand(CERAMICS, Standing.WAITLISTED)
        expect(basket.row(CERAMICS).get_by_text("Position 3")).to_be_visible()

    def test_withdraw(self, page, enrolled):
        page.once("dialog", lambda dialog: dialog.accept())
        enrolled.row(ALGEBRA).get_by_role("button", name="Withdraw").click()
        enrolled.should_stand(ALGEBRA, Standing.WITHDRAWN)
        expect(enrolled.credits).to_have_text("0 / 60")


class TestRefusals:
    def test_clash(self, catalogue, basket):
        catalogue.add("MATH101", "PHIL120")
        catalogue.go_to_basket()
        basket.enrol()
        expect(basket.problems).to_have_text(["MATH101 clashes with PHIL120"])

    def test_credit_limit(self, catalogue, basket):
        catalogue.add("HIST400", "MATH101", "FREN230")
        catalogue.go_to_basket()
        basket.enrol()
        expect(basket.problems).to_have_text(["70 credits is over your limit of 60"])

    @regulation("3.2")
    def test_prerequisite(self, catalogue, basket):
        topology = COURSES["topology"]
        catalogue.add(topology["code"])
        catalogue.go_to_basket()
        basket.enrol()
        expect(basket.problems).to_have_text([f"Pass {topology['needs']} first"])

    @pytest.mark.xfail(reason="holds are not synced from the library yet")
    def test_library_hold(self, page, student, basket):
        page.request.post(f"/_seed/holds/{student.number}")
        basket.open()
        expect(basket.problems).to_have_text(["Return your library books first"])
