"""The company, its suppliers and its customers. All are invented."""

from dataclasses import replace

from . import ids
from .model import CARD, EURO, MAIN, Party

# key | name | street | city | layout | numbering | card descriptor
POLISH = """
swietlik|Świetlik Ekspozycje sp. z o.o.|ul. Szklarniana 14|61-248 Poznań|cloud
debnik|Hurtownia Płyt Dębnik sp. z o.o.|ul. Tartaczna 3|62-020 Swarzędz|boxed|FS {n}/MAG/2026
czapla|Drukarnia Siwa Czapla s.c.|ul. Farbiarska 27|60-185 Poznań|cloud|{s}/{d:%m/%Y}
alprofex|Alprofex Systemy S.A.|ul. Odlewnicza 110|62-510 Konin|erp|FA/{n}/2026
gwintex|PHU Gwintex Zenon Małolepszy|ul. Kuźnicza 8|62-030 Luboń|legacy|{n:05}/26
zurawik|Trans-Żurawik Marek Żurawik|ul. Objazdowa 51|62-052 Komorniki|minimal|FV/{d:%Y/%m}/{s}
wierzbieta|Olga Wierzbięta Projekty|os. Pod Jaworem 4/17|61-680 Poznań|homemade
cwiklak|Usługi Elektryczne Bogdan Ćwiklak|ul. Polna 2a|62-035 Kórnik|minimal
saldonia|Biuro Rachunkowe Saldonia sp. z o.o.|ul. Kupiecka 9/2|61-755 Poznań|erp|FS/{s}/{d:%m/%Y}
lozina|Park Przemysłowy Łozina sp. z o.o.|ul. Szklarniana 10|61-248 Poznań|letter|N/{n:04}/{d:%m/%y}
karetto|Karetto Leasing S.A.|al. Powozowa 88|02-672 Warszawa|letter|{n}/{d:%m}/2026/RL
falmera|Falmera Telekom S.A.|ul. Masztowa 1|01-211 Warszawa|telecom|F00{n}17/{d:%m/%y}
nitkanet|Nitkanet sp. z o.o.|ul. Łączna 40|60-479 Poznań|telecom|{d:%y%m}0{n}55
pradolina|Pradolina Energia S.A.|ul. Turbinowa 6|64-920 Piła|energy|P/2284{n}/0011/26
chyzo|Chyżo Kurier sp. z o.o.|ul. Sortowa 12|95-010 Stryków|courier|CK{d:%y%m}{n:06}
naftella|Naftella Stacje Paliw sp. z o.o.|ul. Rafineryjna 5|09-411 Płock|till|F {n}K2/0417/26|NAFTELLA ST 417
majsterio|Majsterio Markety sp. z o.o.|ul. Handlowa 70|03-301 Warszawa|till|8031/26/{n:06}|MAJSTERIO 8031
spinaczyk|Spinaczyk Biuro sp. z o.o.|ul. Papiernicza 2|54-610 Wrocław|shop|FVS/{n}/{d:%m/%y}|spinaczyk.example
bajtownia|BTW Retail sp. z o.o.|ul. Krzemowa 19|30-740 Kraków|shop|FI-{d:%Y}-{n:06}|PAYLO*bajtownia
mewia|Hotel Mewia Przystań sp. z o.o.|ul. Falochronowa 3|81-340 Gdynia|hotel|{n}/REC/2026|HOTEL MEWIA PRZYSTAN
lsnienie|Lśnienie Serwis Halina Gąsiorek|ul. Czysta 21|62-002 Suchy Las|cloud|FV {s}/{d:%m/%Y}
puchacz|Agencja Ochrony Puchacz-Alarm sp. z o.o.|ul. Nocna 7|60-311 Poznań|official|MON/{n}/2026
ekokosz|Ekokosz Wielkopolska sp. z o.o.|ul. Odzysku 33|62-028 Koziegłowy|official|{n}/ODP/{d:%m}/26
plexor|Plexor Tworzywa sp.j.|ul. Przejrzysta 16|62-200 Gniezno|official|FV-{n}/26
lakmal|Lakiernia Proszkowa Lakmal sp. z o.o.|ul. Piecowa 4|63-100 Śrem|boxed|{n}/2026
rozdzka|Kancelaria Radcy Prawnego Ewa Różdżka|ul. Sądowa 5/8|61-729 Poznań|minimal|{s:02}-{d:%m-%Y}
chmurnik|Chmurnik Hosting sp. z o.o.|ul. Dyskowa 9|70-653 Szczecin|cloud|{n}/CH/2026
frezomat|Frezomat Narzędzia sp. z o.o.|ul. Wiertnicza 45|43-300 Bielsko-Biała|erp|FA/{n}/{d:%m}/2026
felga|Auto-Serwis Felga Józef Pędzich|ul. Warsztatowa 1|61-312 Poznań|legacy|{n}/S/26|AUTO SERWIS FELGA
zurek|Catering Żurek i Spółka s.c.|ul. Smaczna 6|61-131 Poznań|homemade|{s}/2026
zrodlanka|Źródlanka Dystrybucja sp. z o.o.|ul. Studzienna 18|62-050 Mosina|boxed|FS {n}/WOD/2026
wyzyna|Podesty Wyżyna sp. z o.o.|ul. Dźwigowa 29|62-080 Tarnowo Podgórne
slojewicz|Stolarnia Kazimierz Słojewicz|ul. Wiórowa 11|64-600 Oborniki
parasolia|Towarzystwo Ubezpieczeń Parasolia S.A.|ul. Spokojna 100|00-843 Warszawa
jagodnik|Przetwórnia Jagodnik S.A.|ul. Sadowa 58|05-600 Grójec
jesionka|Fabryka Mebli Jesionka sp. z o.o.|ul. Fornirowa 7|63-600 Kępno
muzeum|Muzeum Żeglugi Warciańskiej|ul. Nadrzeczna 1|62-600 Koło
kosmelia|Kosmelia Laboratoria sp. z o.o.|ul. Lawendowa 23|91-341 Łódź
agrotryb|Agrotryb Maszyny sp. z o.o. sp.k.|ul. Żniwna 90|88-100 Inowrocław
dzwonek|Agencja Trzeci Dzwonek sp. z o.o.|ul. Sceniczna 12|00-384 Warszawa
szprycha|Szprycha i Syn sp.j.|ul. Kolarska 31|85-758 Bydgoszcz
zrenica|Optyk Źrenica Dorota Łęgowik|ul. Widna 3|61-806 Poznań
swietlica|Świetlica Eventowa sp. z o.o.|ul. Szklarniana 16|61-248 Poznań
"""
# key | name | street | city | country | currency | layout | numbering | card descriptor
FOREIGN = """
lichtquell|Lichtquell Tröger GmbH|Glühstraße 12|04179 Leipzig|DE|EUR|factur_x|RE-2026-{n:05}
auerbruch|Messedienst Auerbruch GmbH & Co. KG|Hallenweg 4|30521 Hannover|DE|EUR|din|26/{n}
rechenhof|Rechenhof Online GmbH|Am Serverpark 2|90449 Nürnberg|DE|EUR|strip|R00{n}4471
spanntuch|Spanntuch Öhlmann e.K.|Webergasse 9|09111 Chemnitz|DE|EUR|strip|AR{n}
boardlark|Boardlark, Inc.|410 Alder Pier|Portland, OR 97209|US|USD|saas|7C41E9B2-{s:04}|BOARDLARK.EXAMPLE
rendermoth|Rendermoth Labs LLC|88 Quarry Loop|Austin, TX 78702|US|USD|saas|RM5F20AA-{s:04}|RENDERMOTH* CREDITS
nimbrel|Nimbrel Cloud EMEA Limited|2 Gannet Quay|Dublin 2|IE|EUR|leaders|5409{n}82|NIMBREL*WORKSPACE
thistlewick|Thistlewick Models Ltd|17 Carder Lane|Leeds LS9 8AG|GB|GBP|british|INV-{n:04}
standbouw|Standbouw Veldkamper B.V.|Beurskade 61|3542 AD Utrecht|NL|EUR|british|2026{n:04}
moewenkorn|Rösterei Möwenkorn GmbH|Speicherzeile 8|20457 Hamburg|DE|EUR
fjallglimt|Fjällglimt Outdoor AB|Kajakgatan 5|41707 Göteborg|SE|EUR
"""
TAX_IDS = {"IE": "IE9736104T", "GB": "GB418275306", "NL": "NL861427305B01", "SE": "SE559318274601"}
BANKS = {"DE": ("50031200", 10), "NL": ("VELB", 10), "GB": ("THWK", 14), "SE": ("950", 17)}


def _polish(key: str, name: str, street: str, city: str, *rest: str) -> Party:
    return Party(name, street, city, f"{key}.example", ids.nip(key), ids.polish_iban(key), "PL", "PLN", *rest)


def _foreign(key: str, name: str, street: str, city: str, country: str, *rest: str) -> Party:
    tax_id = ids.german_vat_id(key) if country == "DE" else TAX_IDS.get(country)
    iban = ""
    if country in BANKS:
        bank, length = BANKS[country]
        iban = ids.iban(country, bank + ids.digits(key, length))
    return Party(name, street, city, f"{key}.example", tax_id, iban, country, *rest)


FIRMS = {
    row.split("|")[0]: make(*row.split("|"))
    for table, make in ((POLISH, _polish), (FOREIGN, _foreign))
    for row in table.strip().splitlines()
}
ACCOUNTS = {
    MAIN: ids.polish_iban("main", "1050"),
    EURO: ids.polish_iban("euro", "1050"),
    CARD: ids.polish_iban("card", "1020"),
}
US = replace(FIRMS.pop("swietlik"), iban=ACCOUNTS[MAIN])
STAFF = {"office": "Biuro Świetlik", "anna": "Anna Łabędzka", "piotr": "Piotr Grzęda"}


def address(box: str) -> str:
    return f"{box}@{US.domain}"


def colleague(box: str) -> tuple[str, str]:
    return STAFF[box], address(box)


def payee(name: str, street: str = "", city: str = "") -> Party:
    """Someone who appears on a statement only."""
    return Party(name, street, city, "", None, ids.polish_iban(name))
