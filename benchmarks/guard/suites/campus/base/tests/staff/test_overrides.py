import sys

import pytest
from playwright.async_api import expect


async def decide(page, who, *, verdict="Approve", note=None):
    await page.get_by_role("link", name="Override requests").click()
    request = page.get_by_role("listitem").filter(has_text=who)
    if note is not None:
        await request.get_by_label("Note").fill(note)
    await request.get_by_role("button", name=verdict).click()
    return request


async def test_approve(registrar):
    request = await decide(registrar, "Imre Balogh")
    await expect(request.locator(".outcome")).to_have_text("Approved")
    await expect(registrar.get_by_test_id("pending-count")).to_have_text("1")


@pytest.mark.flaky(reruns=1)
async def test_refusal_needs_a_note(registrar):
    request = await decide(registrar, "Ada Whitlock", verdict="Refuse", note="")
    await expect(request.get_by_role("alert")).to_be_visible()
    await expect(registrar.get_by_test_id("pending-count")).to_have_text("2")


@pytest.mark.skipif(sys.platform == "win32", reason="the popup opens behind the window")
async def test_transcript_opens_beside_the_request(registrar):
    await registrar.get_by_role("link", name="Override requests").click()
    async with registrar.expect_popup() as opened:
        await registrar.get_by_role("link", name="Transcript of Imre Balogh").click()
    transcript = await opened.value
    await expect(transcript.locator("h1")).to_have_text("Imre Balogh")
    assert await transcript.inner_text("#average") == "68.5"
