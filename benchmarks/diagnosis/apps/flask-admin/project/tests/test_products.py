import csv

import pytest
from constants import MSG_CREATED, MSG_DELETED, MSG_SAVED, PRODUCT_COUNT, PRODUCTS_URL, ROWS_PER_PAGE
from playwright.sync_api import expect


class TestEditing:
    def test_create(self, products):
        products.create().fill(SKU="SR-900", Name="Zinc Latch", Price=499, Stock=12).save()
        expect(products.flash).to_contain_text(MSG_CREATED)
        products.search("Zinc")
        expect(products.column("price_cents")).to_have_text("$4.99")

    def test_edit(self, products):
        products.edit("Brass Knob").fill(Stock=77).save()
        expect(products.flash).to_contain_text(MSG_SAVED)
        expect(products.row("Brass Knob").locator(".col-stock")).to_have_text("77")

    def test_delete(self, products, page):
        page.on("dialog", lambda dialog: dialog.accept())
        products.follow(products.row("Copper Hinge").get_by_role("button"))
        expect(page.get_by_text(MSG_DELETED)).to_be_visible()
        expect(products.row("Copper Hinge")).to_have_count(0)

    def test_discontinue_selected(self, products, page):
        page.on("dialog", lambda dialog: dialog.accept())
        for name in ("Brass Bolt", "Copper Bolt"):
            products.row(name).get_by_role("checkbox").check()
        page.get_by_text("With selected").click()
        page.get_by_role("link", name="Discontinue").click()
        expect(page.locator(".alert-success")).to_contain_text("2 products discontinued.")


class TestList:
    def test_first_page(self, products, page):
        expect(products.rows).to_have_count(ROWS_PER_PAGE)
        expect(page.locator(".nav-tabs .active")).to_have_text(f"List ({PRODUCT_COUNT})")

    def test_second_page(self, products):
        products.go_to_page(2)
        expect(products.column("sku").first).to_have_text("SR-111")

    @pytest.mark.parametrize(("term", "hits"), [("hinge", 5), ("SR-12", 6)])
    def test_search(self, products, term, hits):
        products.search(term)
        expect(products.column("name")).to_have_count(hits)

    def test_sort_by_price(self, products):
        products.sort_by("Price")
        products.sort_by("Price")
        prices = [float(text.strip(" \n$")) for text in products.column("price_cents").all_inner_texts()]
        assert prices[0] == 30.10
        assert prices == sorted(prices, reverse=True)

    def test_filter_by_name(self, products, page):
        page.get_by_text("Add Filter").click()
        page.locator(".field-filters").get_by_text("Name").click()
        page.locator("input.filter-val").fill("oak")
        products.follow(page.get_by_role("button", name="Apply"))
        expect(products.rows).to_have_count(5)

    def test_low_stock(self, products):
        products.open("?flt0_stock_smaller_than=6")
        expect(products.column("name")).to_have_text(["Brass Bolt", "Nylon Bracket", "Oak Knob"])


class TestExport:
    def test_download(self, products, page):
        with page.expect_download() as download:
            page.get_by_role("link", name="Export").click()
        assert download.value.suggested_filename.startswith("Products_")

    def test_csv_has_every_product(self, admin_page):
        response = admin_page.request.get(f"{PRODUCTS_URL}export/csv/")
        assert response.status == 200
        rows = list(csv.DictReader(response.text().splitlines()))
        assert len(rows) == PRODUCT_COUNT
        assert rows[0]["SKU"] == "SR-101"
