from enum import Enum, IntEnum


class Role(Enum):
    STUDENT = "student"
    LECTURER = "lecturer"
    REGISTRAR = "registrar"


class Standing(Enum):
    ENROLLED = "Enrolled"
    WAITLISTED = "On waiting list"
    WITHDRAWN = "Withdrawn"


class Patience(IntEnum):
    GLANCE = 1_000
    NORMAL = 7_000
    REPORT = 25_000
