from decimal import Decimal

from flask import Flask, render_template, request

from app.pay import payslip

app = Flask(__name__)


@app.get("/login")
def login():
    return render_template("login.html")


@app.post("/api/calculate")
def calculate():
    gross = Decimal(str(request.json["gross"]))
    if gross < 0:
        return {"error": "gross must not be negative"}, 422
    return {name: float(amount) for name, amount in payslip(gross).items()}
