from flask import Blueprint, redirect, render_template, request, url_for
from flask_login import LoginManager, current_user, login_user, logout_user
from werkzeug import Response
from werkzeug.security import check_password_hash

from .models import User, db

STAFF_ROLES = ("manager", "clerk")

blueprint = Blueprint("auth", __name__)
login_manager = LoginManager()


@login_manager.user_loader
def load_user(user_id: str) -> User | None:
    return db.session.get(User, int(user_id))


def is_staff() -> bool:
    return current_user.is_authenticated and current_user.role in STAFF_ROLES


@blueprint.route("/login", methods=["GET", "POST"])
def login() -> Response | str:
    error = None
    if request.method == "POST":
        user = db.session.scalar(db.select(User).filter_by(username=request.form["username"]))
        if user and check_password_hash(user.password_hash, request.form["password"]):
            login_user(user)
            return redirect(url_for("admin.index"))
        error = "Invalid username or password."
    return render_template("login.html", error=error)


@blueprint.get("/logout")
def logout() -> Response:
    logout_user()
    return redirect(url_for("auth.login"))
