import os
from pathlib import Path

INSTANCE = Path(__file__).parent.parent / "instance"

PORT = int(os.environ.get("STOCKROOM_PORT", "4350"))
DEBUG = os.environ.get("STOCKROOM_DEBUG") == "1"
SECRET_KEY = os.environ["STOCKROOM_SECRET_KEY"]
AUDIT_LOG = Path(os.environ.get("STOCKROOM_AUDIT_LOG", INSTANCE / "audit.log"))

SQLALCHEMY_DATABASE_URI = f"sqlite:///{INSTANCE / 'stockroom.db'}"
SQLALCHEMY_ENGINE_OPTIONS = {"connect_args": {"timeout": 0.5}}
SEND_FILE_MAX_AGE_DEFAULT = 3600

VAT_RATE = 0.20
PAGE_SIZE = 10
