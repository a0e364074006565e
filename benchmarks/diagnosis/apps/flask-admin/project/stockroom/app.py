from flask import Flask, redirect
from flask_admin import Admin
from flask_admin.menu import MenuLink
from werkzeug import Response

from . import auth, config
from .models import Order, Product, Supplier, db
from .views import Dashboard, OrderView, ProductView, SupplierView


def create_app() -> Flask:
    config.INSTANCE.mkdir(exist_ok=True)
    app = Flask(__name__)
    app.config.from_object(config)
    db.init_app(app)
    auth.login_manager.init_app(app)
    app.register_blueprint(auth.blueprint)

    admin = Admin(app, name="Stockroom", index_view=Dashboard(name="Dashboard"))
    admin.add_view(ProductView(Product, db, name="Products"))
    admin.add_view(SupplierView(Supplier, db, name="Suppliers"))
    admin.add_view(OrderView(Order, db, name="Orders"))
    admin.add_link(MenuLink("Log out", url="/logout"))

    @app.get("/")
    def home() -> Response:
        return redirect("/admin/")

    @app.get("/healthz")
    def health() -> dict[str, str]:
        return {"status": "ok"}

    return app
