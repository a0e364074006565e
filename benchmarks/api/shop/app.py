"""python -m uvicorn --app-dir benchmarks/api shop.app:app --port N

SHOP_ADMIN_USERNAME and SHOP_ADMIN_PASSWORD make the administrator. SHOP_FAULT names one of faults.py.
"""

import os

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse

from shop import addresses, cart, catalog, faults, orders, reviews, security, users
from shop.schemas import SignUp

ROUTERS = (users.router, catalog.router, reviews.router, cart.router, addresses.router, orders.router)

app = FastAPI(
    title="Shop API",
    version="1.4.0",
    description="Sign up, log in, and send the token as `Authorization: Bearer <token>`. "
    "The catalog can be read without logging in.",
    generate_unique_id_function=lambda route: route.name,
)
for router in ROUTERS:
    app.include_router(router)


@app.exception_handler(RequestValidationError)
async def invalid_request(request: Request, error: RequestValidationError) -> Response:
    """FastAPI's own answer repeats the input, passwords included."""
    problems = [{key: problem[key] for key in ("loc", "msg", "type")} for problem in error.errors()]
    return JSONResponse({"detail": problems}, 422)


@app.exception_handler(400)
async def unreadable_body(request: Request, error: Exception) -> Response:
    """FastAPI answers 400 to a body that is not UTF-8, and the document lists only 422."""
    problem = {"loc": ["body"], "msg": "JSON decode error", "type": "json_invalid"}
    return JSONResponse({"detail": [problem]}, 422)


if username := os.environ.get("SHOP_ADMIN_USERNAME"):
    form = SignUp(username=username, email="admin@shop.example", password=os.environ["SHOP_ADMIN_PASSWORD"])
    security.create_account(form, "admin")
if fault := os.environ.get("SHOP_FAULT"):
    faults.switch_on(faults.FAULTS[fault], app, ROUTERS)
