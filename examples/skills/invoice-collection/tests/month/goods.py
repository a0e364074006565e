"""What each firm sells."""

from decimal import Decimal
from random import Random

from .model import Line

# seller: name | unit | net price | largest quantity | VAT rate if not 23
CATALOGUE = """
debnik: Płyta MDF 18 mm 2800x2070|szt.|168.40|6
debnik: Sklejka brzozowa 12 mm|ark.|142.15|5
debnik: Płyta laminowana biała 18 mm|szt.|131.90|6
debnik: Obrzeże ABS 22x0,8|mb|1.37|150
debnik: Kantówka świerkowa 45x45|mb|6.85|60
debnik: Cięcie płyty na wymiar|mb|2.60|80
czapla: Wydruk na tkaninie, sublimacja|m2|58.50|30
czapla: Folia z laminatem matowym|m2|47.20|25
czapla: Roll-up 100x200|szt.|149.00|4
czapla: Katalog A4, 24 strony|szt.|3.84|300|8
alprofex: Profil aluminiowy 40x40 anodowany|mb|34.72|70
alprofex: Zamek napinający ZN-8|szt.|11.45|60
alprofex: Stopa regulowana M10|szt.|7.93|40
gwintex: Wkręt 4x40 (op. 500)|op.|23.58|6
gwintex: Konfirmat 7x50|op.|18.29|5
gwintex: Klej montażowy|szt.|21.14|9
gwintex: Taśma dwustronna 19 mm|szt.|14.63|8
zurawik: Transport zabudowy targowej|km|3.85|620
zurawik: Rozładunek i postój|godz.|85.00|5
cwiklak: Montaż instalacji na stoisku|godz.|110.00|19
cwiklak: Pomiary i protokół|usł.|245.00|1
naftella: Olej napędowy|l|5.07|68
majsterio: Farba lateksowa 10 l|szt.|129.27|3
majsterio: Wałek malarski 25 cm|szt.|17.06|5
majsterio: Folia stretch|szt.|28.44|6
spinaczyk: Papier A4 80 g, karton|szt.|81.29|3
spinaczyk: Toner czarny TN-2590|szt.|186.18|2
spinaczyk: Segregator A4/75|szt.|7.31|15
spinaczyk: Herbata czarna 100 torebek|op.|17.13|4|5
bajtownia: Dysk SSD 2 TB|szt.|503.25|2
bajtownia: Kabel HDMI 10 m|szt.|56.09|6
bajtownia: Uchwyt ścienny do monitora|szt.|105.68|4
plexor: Plexi bezbarwna 5 mm|m2|118.60|12
plexor: PCV spienione 10 mm|m2|74.35|14
lakmal: Malowanie proszkowe RAL 9005|m2|41.30|40
lakmal: Piaskowanie|m2|22.70|20
ekokosz: Odbiór odpadów, pojemnik 1100 l|szt.|138.50|4|8
zrodlanka: Woda źródlana 18,9 l|szt.|19.90|10
zrodlanka: Dzierżawa dystrybutora|mies.|29.00|1
felga: Wymiana opon z wyważeniem|kpl.|178.86|2
felga: Olej 5W30 z filtrem|kpl.|341.46|1
chyzo: Przesyłki krajowe do 31,5 kg|szt.|19.74|24
chyzo: Dopłata paliwowa i drogowa|szt.|3.16|24
lichtquell: LED-Strahler 30 W, 4000 K|Stk.|38.90|24|np
lichtquell: Stromschiene 2 m, schwarz|Stk.|24.35|16|np
lichtquell: Netzteil 24 V / 150 W|Stk.|31.20|8|np
auerbruch: Stromanschluss 6 kW, Halle 4|Stk.|286.00|2|np
auerbruch: Leergutlagerung|m3|47.50|9|np
spanntuch: Spannstoff B1, weiß|m2|8.45|90|np
spanntuch: Kederband 14 mm|m|0.92|200|np
standbouw: Stand assembly crew, Utrecht|h|46.50|38|np
thistlewick: Scale model of stand, 1:20|each|415.00|2|np
swietlik: Projekt i zabudowa stoiska targowego|m2|415.00|28
swietlik: Ekspozytor podświetlany|szt.|735.00|6
swietlik: Montaż i demontaż|godz.|125.00|24
"""


def item(name: str, price: str, rate: int | str = 23, quantity: int = 1, unit: str = "usł.") -> Line:
    return Line(name, quantity, unit, Decimal(price), rate)


def basket(rng: Random, seller: str, rows: int = 0) -> list[Line]:
    """Some of the seller's goods. `rows` asks for a long order, cut to many sizes."""
    stock = [row.split(": ")[1].split("|") for row in CATALOGUE.splitlines() if row.startswith(f"{seller}:")]
    chosen = rng.choices(stock, k=rows) or rng.sample(stock, rng.randint(min(2, len(stock)), len(stock)))
    lines = []
    for name, unit, price, most, *rest in chosen:
        rate = rest[0] if rest else "23"
        quantity = rng.randint(1, 3) if rows else rng.randint(max(1, int(most) // 4), int(most))
        label = f"{name} (el. {len(lines) + 1})" if rows else name
        lines.append(Line(label, quantity, unit, Decimal(price), int(rate) if rate.isdigit() else rate))
    return lines
