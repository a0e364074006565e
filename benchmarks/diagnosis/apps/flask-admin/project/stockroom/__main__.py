import sys

from . import config
from .app import create_app
from .seed import seed

app = create_app()
if "--seed" in sys.argv:
    with app.app_context():
        seed()
app.run("127.0.0.1", config.PORT, debug=config.DEBUG, use_reloader=False, use_evalex=False)
