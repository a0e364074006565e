from flask import Flask, render_template

from .rules import MAX_CREDITS

app = Flask(__name__)


@app.get("/basket")
def basket():
    return render_template("basket.html", limit=MAX_CREDITS)
