"""A real API that departs from its document in known ways."""

import socket
import threading

import pytest
import uvicorn
from fastapi import APIRouter, FastAPI, HTTPException, Request, Security
from fastapi.middleware.gzip import GZipMiddleware
from fastapi.responses import HTMLResponse, JSONResponse, RedirectResponse, StreamingResponse
from fastapi.security import HTTPBearer
from pydantic import BaseModel

_PAGE = """<img src="/missing.png"><script>
Promise.all([fetch('/api/orders/1'), fetch('/api/orders/2'), fetch('/tracking')])
  .then(() => { document.title = 'Loaded'; });
</script>"""


class Order(BaseModel):
    id: int
    total: int


def _app():
    app, api = FastAPI(title="Orders"), APIRouter(prefix="/api")
    app.add_middleware(GZipMiddleware, minimum_size=1)

    @api.post("/login")
    def log_in():
        response = JSONResponse({})
        response.set_cookie("session", "session-0123456789", secure=True, domain="shop.example")
        return response

    @api.post("/orders", status_code=201, dependencies=[Security(HTTPBearer())])
    def create(order: Order) -> Order:
        return order

    @api.get("/orders/{id}", response_model=Order)
    def read(id: int):
        if id > 2:
            raise HTTPException(404)
        return JSONResponse({"id": id, "total": "12.50" if id == 2 else 12})

    @api.delete("/orders/{id}", status_code=204, dependencies=[Security(HTTPBearer(auto_error=False))])
    def remove(id: int):
        pass

    @api.api_route("/echo/{rest:path}", methods=["GET", "HEAD", "PUT"], include_in_schema=False)
    async def echo(request: Request, rest: str):
        if rest == "away":
            return RedirectResponse(request.url.replace(path="/api/orders/1"))
        if rest == "stream":
            return StreamingResponse(iter(['{"a":', " 1}"]), media_type="application/json")
        sent = (await request.body()).decode()
        return {"path": request.scope["raw_path"].decode(), "headers": dict(request.headers), "body": sent}

    app.get("/orders/1", include_in_schema=False)(lambda: HTMLResponse(_PAGE))
    app.include_router(api)
    return app


@pytest.fixture(scope="session")
def orders():
    """Its address. The socket listens already, so nobody has to wait."""
    with socket.create_server(("127.0.0.1", 0)) as listening:
        server = uvicorn.Server(uvicorn.Config(_app(), log_level="critical", lifespan="off", ws="none"))
        thread = threading.Thread(target=server.run, args=([listening],))
        thread.start()
        yield f"http://127.0.0.1:{listening.getsockname()[1]}"
        server.should_exit = True
        thread.join()
