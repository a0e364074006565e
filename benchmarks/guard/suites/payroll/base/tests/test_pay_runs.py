import re

import pytest
from playwright.sync_api import expect

from tests.constants import DATA_DIR, RUN_GROSS, RUN_NET, Messages

pytestmark = pytest.mark.money


class TestDraft:
    @pytest.mark.smoke
    def test_totals(self, draft_run):
        expect(draft_run.gross_total).to_have_text(RUN_GROSS)
        expect(draft_run.net_total).to_have_text(RUN_NET)

    def test_bonus_is_taxed(self, draft_run):
        draft_run.add_bonus("Tomas Brandt", "400")
        expect(draft_run.line("Tomas Brandt").get_by_test_id("net")).to_have_text("$3,500.00")
        expect(draft_run.net_total).to_have_text("$9,900.00")


class TestApproval:
    def test_approval_locks_the_run(self, draft_run):
        draft_run.approve()
        draft_run.expect_toast(Messages.RUN_APPROVED)
        expect(draft_run.state).to_have_text("Approved")
        expect(draft_run.approve_button).to_be_hidden()
        reference = draft_run.page.get_by_test_id("run-reference")
        expect(reference).to_have_text(re.compile(r"^PR-2025-03-\d{4}$"))

    def test_bank_file_pays_everyone(self, draft_run):
        draft_run.approve()
        with draft_run.page.expect_download(timeout=8_000) as download_info:
            draft_run.press_button("Download bank file")
        download = download_info.value
        assert download.suggested_filename == "payments-2025-03.csv"
        assert download.path().read_text() == (DATA_DIR / "bank_file_march.csv").read_text()

    def test_bank_outage_keeps_the_draft(self, draft_run):
        draft_run.page.route("**/api/pay-runs/*/approve", lambda route: route.fulfill(status=503))
        draft_run.approve()
        expect(draft_run.error).to_contain_text("Nobody has been paid")
        expect(draft_run.state).to_have_text("Draft")
