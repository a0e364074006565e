import os
import random
import uuid
from dataclasses import dataclass, field
from pathlib import Path

import yaml

DATA = Path(__file__).parent.parent / "data"
TERM = os.environ.get("CAMPUS_TERM", "autumn")
PASSWORD = os.getenv("CAMPUS_PASSWORD", "local-only")


def load(name):
    return yaml.safe_load((DATA / name).read_text())


COURSES = load("courses.yaml")


@dataclass
class Student:
    residency: str = "home"
    passed: tuple = ()
    login: str = field(default_factory=lambda: f"s{uuid.uuid4().hex[:8]}")
    number: int = field(default_factory=lambda: random.randint(2_000_000, 2_999_999))
