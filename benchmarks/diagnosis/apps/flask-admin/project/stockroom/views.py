from typing import Any, ClassVar

from flask import flash, redirect, url_for
from flask_admin import AdminIndexView, expose
from flask_admin.actions import action
from flask_admin.contrib.sqla import ModelView
from flask_login import current_user
from werkzeug import Response

from . import config
from .auth import is_staff
from .formatters import money, money_column, status_badge
from .models import Product, db


class StaffOnly:
    extra_css = ("/static/stockroom.css",)

    def is_accessible(self) -> bool:
        return is_staff()

    def inaccessible_callback(self, name: str, **kwargs: Any) -> Response:
        return redirect(url_for("auth.login"))


class Dashboard(StaffOnly, AdminIndexView):
    @expose("/")
    def index(self) -> str:
        return self.render("dashboard.html", user=current_user)

    @expose("/valuation")
    def valuation(self) -> dict[str, str]:
        cents = db.session.scalar(db.select(db.func.sum(Product.price_cents * Product.stock)))
        return {"value": money(cents)}


class AuditedView(StaffOnly, ModelView):
    page_size = config.PAGE_SIZE
    named_filter_urls = True
    column_default_sort = "id"

    def on_model_change(self, form: Any, model: Any, is_created: bool) -> None:
        verb = "created" if is_created else "changed"
        with config.AUDIT_LOG.open("a") as log:
            log.write(f"{current_user.username} {verb} a {type(model).__name__}\n")


class ProductView(AuditedView):
    can_export = True
    column_list = ("sku", "name", "price_cents", "stock", "active", "supplier")
    column_labels: ClassVar = {"sku": "SKU", "price_cents": "Price"}
    column_searchable_list = ("name", "sku")
    column_filters = ("name", "stock", "active")
    column_formatters: ClassVar = {"price_cents": money_column}
    form_columns = ("sku", "name", "price_cents", "stock", "supplier")

    @action("discontinue", "Discontinue", "Discontinue the selected products?")
    def discontinue(self, ids: list[str]) -> None:
        products = db.session.scalars(db.select(Product).where(Product.id.in_(ids))).all()
        for product in products:
            product.active = False
        db.session.commit()
        flash(f"{len(products)} products discontinued.", "success")


class SupplierView(AuditedView):
    can_delete = False
    column_list = ("name", "email")


class OrderView(AuditedView):
    can_view_details = True
    column_list = ("number", "customer", "placed_on", "status", "total_cents")
    column_details_list = ("number", "customer", "placed_on", "net_cents", "total_cents")
    column_labels: ClassVar = {"net_cents": "Net", "total_cents": "Total"}
    column_formatters: ClassVar = {
        "status": status_badge,
        "net_cents": money_column,
        "total_cents": money_column,
    }
