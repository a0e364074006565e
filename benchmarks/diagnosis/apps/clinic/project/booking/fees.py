"""What a visit costs. All amounts are in pence."""

from dataclasses import dataclass

GENERAL_FEE = 6000
SPECIALIST_FEE = 9500
INTERPRETER_FEE = 1500
EVENING_SURCHARGE = 1250
EVENING_FROM = "18:00"
VIDEO_DISCOUNT_PERCENT = 20


@dataclass
class Quote:
    consultation: int
    extras: int
    covered: int

    @property
    def total(self):
        return self.consultation + self.extras - self.covered


def consultation_fee(doctor, kind):
    fee = GENERAL_FEE if doctor.specialty == "General practice" else SPECIALIST_FEE
    if kind == "video":
        fee -= fee * VIDEO_DISCOUNT_PERCENT // 100
    return fee


def quote(doctor, kind, time, interpreter, cover_percent):
    consultation = consultation_fee(doctor, kind)
    extras = 0
    if interpreter:
        extras += INTERPRETER_FEE
    if time >= EVENING_FROM:
        extras += EVENING_SURCHARGE
    return Quote(consultation, extras, consultation * cover_percent // 100)
