"""Foreign suppliers, paid from the EUR account."""

from ..goods import item
from ..model import ZLOTY_PER, Month, cents
from .deliver import attach, forward, send
from .issue import correct, cost
from .pay import transfer


def tell(m: Month) -> None:
    lamps = [cost(m, "lichtquell", n) for n in (3, 16, 27)]
    for invoice in lamps:
        send(m, invoice, "piotr office" if invoice is lamps[0] else "office")
    transfer(m, lamps[0], 10)
    transfer(m, lamps[1], how="sloppy number", title=f"RE {lamps[1].number[8:].lstrip('0')} Kd 20417")
    credit = correct(m, lamps[0], 19, "GS-2026-00212", "für die Rücksendung schreiben wir Ihnen gut:", -2)
    send(m, credit, "office", attach(credit, name="Gutschrift_GS-2026-00212.pdf"))
    transfer(m, credit, 25, "refund of a credit note", f"Erstattung {credit.number}")

    fair = cost(m, "auerbruch", 10)
    forward(m, send(m, fair, "piotr", attach(fair, "mail, attached message")), "piotr", enclose=True)
    transfer(m, fair)
    cloth = cost(m, "spanntuch", 12)
    send(m, cloth, "anna", attach(cloth, "odd name", "Rechnung Öhlmann für Świetlik.pdf"))
    transfer(m, cloth, how="no number", title="Spannstoff November")
    for n in (2, 32):
        server = cost(m, "rechenhof", n, [item("Dedizierter Server RX41", "54.90", "np")], terms=10)
        send(m, server)
        transfer(m, server, how="recurring amount, exact number")
    crew = cost(m, "standbouw", 23)
    send(m, crew, "piotr")
    transfer(m, crew)
    model = cost(m, "thistlewick", 9)
    send(m, model, "anna")
    euros = cents(model.gross * ZLOTY_PER["GBP"] / ZLOTY_PER["EUR"])
    transfer(m, model, how="exact number, foreign currency", amount=-euros, original=(model.gross, "GBP"))
