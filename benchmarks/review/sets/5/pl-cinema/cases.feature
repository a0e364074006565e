# language: pl
Funkcja: Sprzedaż biletów w Kinie Latarnia
  Testy ręczne serwisu i obsługi kina.

  # Ceny biletów

  @TC-01 @WB-01
  Scenariusz: Cena biletu normalnego
    Zakładając, że wybrany jest seans 2D
    Kiedy dodaję do koszyka jeden bilet normalny
    Oraz otwieram koszyk
    Wtedy do zapłaty jest 28 zł

  @TC-02 @WB-02
  Scenariusz: Cena biletu ulgowego
    Zakładając, że wybrany jest seans 2D
    Kiedy dodaję do koszyka jeden bilet ulgowy
    Wtedy bilet ulgowy kosztuje 24 zł

  @TC-03 @WB-03
  Scenariusz: Dopłata za 3D
    Zakładając, że wybrany jest seans 3D
    Kiedy dodaję jeden bilet normalny
    Oraz sprawdzam, czy w podsumowaniu jest dopłata
    Wtedy dopłata jest naliczona poprawnie i wynosi 5 zł

  @TC-04 @WB-03
  Scenariusz: Brak dopłaty na seansie 2D
    Wtedy w podsumowaniu nie ma pozycji „Dopłata 3D”

  @TC-05 @WB-04
  Scenariusz: Drugi kod rabatowy
    Zakładając, że w zamówieniu użyto już kodu WIOSNA
    Kiedy wpisuję kod LATO
    Oraz klikam „Zastosuj”
    Wtedy kod LATO zostaje odrzucony
    Oraz w zamówieniu pozostaje tylko kod WIOSNA

  @TC-06 @WB-04
  Scenariusz: Pierwszy kod rabatowy w koszyku
    Zakładając, że mam w koszyku dwa bilety
    Kiedy wpisuję kod FERIE i zatwierdzam
    Wtedy cena wygląda w miarę sensownie

  @TC-07
  Scenariusz: Popcorn do zamówienia
    Zakładając, że mam bilet w koszyku
    Kiedy dodaję duży popcorn z zakładki „Bar”
    Wtedy w koszyku jest pozycja „Popcorn duży”

  @TC-08 @WB-02
  Scenariusz: Trzy bilety ulgowe
    Zakładając, że jestem na planie sali
    Kiedy zaznaczam trzy miejsca
    Oraz dla każdego wybieram bilet ulgowy

  # Zakup

  @TC-09 @WB-05
  Scenariusz: Osiem biletów w zamówieniu
    Zakładając, że na sali jest 50 wolnych miejsc
    Kiedy wybieram 8 miejsc
    Oraz przechodzę do płatności
    Wtedy powstaje zamówienie na 8 biletów

  @TC-10 @WB-05
  Scenariusz: Dwanaście biletów w zamówieniu
    Zakładając, że sala jest pusta
    Kiedy wybieram 12 miejsc
    Oraz opłacam zamówienie
    Wtedy system sprzedaje 12 biletów w jednym zamówieniu

  @TC-11 @WB-06
  Scenariusz: Wybór zajętego miejsca
    Zakładając, że miejsce 7 w rzędzie 5 jest sprzedane
    Kiedy otwieram plan sali
    Oraz klikam miejsce 7 w rzędzie 5
    Wtedy miejsce nie zostaje dodane do koszyka

  @TC-12 @WB-06
  Scenariusz: Wybór wolnego miejsca
    Zakładając, że otwarty jest plan sali
    Kiedy jeśli w ostatnim rzędzie jest wolne miejsce, wybieram je, a w przeciwnym razie wybieram wolne miejsce w pierwszym
    Wtedy w koszyku jest jedno miejsce

  @TC-13 @WB-01
  Scenariusz: Cena biletu normalnego – sprawdzenie
    Zakładając, że wybrany jest seans 2D
    Kiedy dodaję do koszyka jeden bilet normalny
    Oraz otwieram koszyk
    Wtedy do zapłaty jest 28 zł

  @TC-14 @WB-07
  Scenariusz: Zwolnienie miejsca po upływie blokady
    Zakładając, że wybrałem miejsce i nie zapłaciłem
    Kiedy czekam 601 sekund
    Oraz odświeżam plan sali
    Wtedy miejsce jest znowu wolne
    Oraz widzę komunikat „Jeśli nadal chcesz kupić bilet, wybierz miejsce ponownie”

  @TC-15 @WB-09
  Scenariusz: Płatność kartą
    Zakładając, że zamówienie czeka na opłacenie
    Kiedy płacę kartą 5169 3174 0286 5939, ważną do 11/28, CVV 482
    Wtedy zamówienie ma status „Opłacone”

  @TC-16 @WB-09
  Scenariusz: Płatność BLIK-iem
    Zakładając, że jestem na stronie płatności
    Kiedy wpisuję kod BLIK z symulatora
    Oraz jeżeli kod zdążył wygasnąć, generuję nowy i wpisuję go jeszcze raz
    Wtedy płatność zostaje przyjęta

  @TC-17 @WB-10
  Scenariusz: Bilet przychodzi e-mailem
    Zakładając, że kupuję bilet bez logowania
    Kiedy podaję adres malgorzata.wierzbicka79@wp.pl
    Oraz opłacam zamówienie
    Wtedy na podany adres przychodzi wiadomość z biletem

  @TC-18 @WB-07
  Scenariusz: Miejsce zablokowane dla drugiego klienta
    Kiedy do uzupełnienia
    Wtedy drugi klient widzi miejsce jako niedostępne

  @TC-19 @WB-10
  Scenariusz: Brak biletu bez zapłaty
    Zakładając, że zamówienie 2025031400871 złożono na adres widz@example.com
    Kiedy przerywam płatność
    Oraz otwieram skrzynkę testową
    Wtedy w skrzynce nie ma wiadomości z biletem

  @TC-20 @WB-47
  Scenariusz: Zwiastun filmu
    Zakładając, że jestem na stronie filmu
    Kiedy klikam „Zobacz zwiastun”
    Wtedy otwiera się odtwarzacz ze zwiastunem

  @TC-21 @WB-04
  Scenariusz: Próba dodania drugiego kodu rabatowego
    Zakładając, że w zamówieniu jest już użyty kod WIOSNA
    Kiedy wprowadzam kod LATO
    Oraz naciskam „Zastosuj”
    Wtedy system odrzuca kod LATO
    Oraz w zamówieniu zostaje wyłącznie kod WIOSNA

  @TC-22 @WB-05
  Scenariusz: Dziewiąty bilet w zamówieniu
    Zakładając, że mam w koszyku 8 biletów
    Kiedy zaznaczam kolejne miejsce
    Wtedy miejsce nie zostaje dodane
    Oraz w koszyku nadal jest 8 biletów

  # Wejście na salę

  @TC-23 @WB-12
  Scenariusz: Ponowne skanowanie biletu
    Zakładając, że bilet został już raz zeskanowany przy wejściu
    Kiedy bileter skanuje ten bilet ponownie
    Wtedy czytnik odmawia wejścia

  @TC-24 @WB-12
  Scenariusz: Pierwsze skanowanie biletu
    Zakładając, że widz ma ważny, nieużyty bilet
    Kiedy bileter skanuje kod z telefonu widza
    Wtedy czytnik reaguje odpowiednio

  @TC-25 @WB-13
  Scenariusz: Piętnastolatek kupuje bilet na film 18+
    Zakładając, że zalogowany klient ma 15 lat
    Kiedy wybiera film z oznaczeniem 18+
    Oraz płaci za bilet
    Wtedy bilet zostaje sprzedany

  @TC-26 @WB-13
  Scenariusz: Dorosły kupuje bilet na film 18+
    Zakładając, że wybrany jest film z oznaczeniem 18+
    Kiedy potwierdzam wiek danymi: Radosław Kmiecik, PESEL 87061408354
    Oraz płacę za bilet
    Wtedy bilet zostaje sprzedany

  @TC-27 @WB-13
  Scenariusz: Zakup w dniu osiemnastych urodzin
    Zakładając, że klient kończy dziś 18 lat
    Kiedy wybiera nocny seans filmu 18+
    Oraz przechodzi do płatności
    Wtedy TODO

  @TC-28 @WB-06
  Scenariusz: Nie da się wziąć fotela kupionego przez kogoś innego
    Zakładając, że ktoś kupił już fotel nr 7 w piątym rzędzie
    Kiedy na widoku sali próbuję zaznaczyć ten fotel
    Wtedy fotel nie trafia do koszyka

  # Zwroty

  @TC-29 @WB-14
  Scenariusz: Zwrot 180 minut przed seansem
    Zakładając, że do seansu zostało 180 minut
    Kiedy klikam „Zwróć bilet” i potwierdzam
    Wtedy zwrot zostaje przyjęty

  @TC-30 @WB-14
  Scenariusz: Zwrot po rozpoczęciu seansu
    Wtedy zwrot zostaje odrzucony

  @TC-31 @WB-15
  Scenariusz: Status zwróconego biletu
    Zakładając, że wczoraj zwróciłem bilet
    Kiedy otwieram „Moje bilety”
    Oraz gdyby biletu nie było na liście, przechodzę do archiwum
    Wtedy bilet ma status „Zwrócony”

  @TC-32 @WB-16
  Scenariusz: Kasjer odwołuje seans
    Zakładając, że jestem zalogowany jako kasjer
    Kiedy otwieram jutrzejszy seans
    Oraz klikam „Odwołaj seans”
    Wtedy seans zostaje odwołany

  @TC-33 @WB-16
  Scenariusz: Kierownik odwołuje seans
    Zakładając, że jestem zalogowany jako kierownik kina
    Kiedy otwieram jutrzejszy seans
    Oraz klikam „Odwołaj seans”
    Wtedy seans zostaje odwołany

  @TC-34 @WB-17
  Scenariusz: Zwrot na rachunek klienta
    Zakładając, że odwołano seans, na który mam bilet za 28 zł
    Kiedy podaję rachunek PL41 1140 2004 0000 3902 7641 8532 należący do Ireny Sobolewskiej
    Oraz zatwierdzam formularz
    Wtedy powstaje przelew zwrotny na 28 zł

  @TC-35 @WB-17
  Scenariusz: Informacja o zwrocie za odwołany seans
    Zakładając, że mój seans został odwołany
    Kiedy otwieram szczegóły zamówienia
    Wtedy informacje są wystarczająco czytelne

  @TC-36
  Scenariusz: Formularz rzeczy znalezionych
    Zakładając, że jestem na stronie „Kontakt”
    Kiedy zgłaszam zgubiony parasol
    Wtedy widzę numer zgłoszenia

  @TC-37 @WB-15
  Scenariusz: Zwrot jednego z dwóch biletów
    Zakładając, że mam dwa bilety na seans za tydzień
    Kiedy zwracam pierwszy z nich
    Oraz otwieram listę biletów

  @TC-38 @WB-12
  Scenariusz: Powtórne zeskanowanie biletu
    Zakładając, że bilet był już raz skanowany przy wejściu
    Kiedy bileter jeszcze raz skanuje ten sam bilet
    Wtedy czytnik nie zezwala na wejście

  # Konto i repertuar

  @TC-39 @WB-18
  Scenariusz: Za krótkie hasło
    Zakładając, że otwarty jest formularz rejestracji
    Kiedy wpisuję celowo za krótkie hasło „abc”
    Oraz wysyłam formularz
    Wtedy konto nie zostaje założone

  @TC-40 @WB-18
  Scenariusz: Hasło o długości dokładnie 10 znaków
    Kiedy TBD
    Wtedy konto zostaje założone

  @TC-41 @WB-19
  Scenariusz: Punkty za jeden bilet
    Zakładając, że należę do klubu i mam 0 punktów
    Kiedy kupuję jeden bilet
    Oraz jeśli saldo się nie odświeży, loguję się ponownie
    Wtedy saldo wynosi 10 punktów

  @TC-42 @WB-20
  Scenariusz: Repertuar na telefonie
    Zakładając, że korzystam z telefonu
    Kiedy otwieram repertuar
    Wtedy wszystko działa jak należy

  @TC-43 @WB-63
  Scenariusz: Wersja angielska serwisu
    Zakładając, że serwis jest wyświetlany po polsku
    Kiedy klikam „EN”
    Wtedy zakładka „Repertuar” zmienia nazwę na „Showtimes”

  @TC-44 @WB-19
  Scenariusz: Punkty za cztery bilety
    Zakładając, że jestem członkiem klubu
    Kiedy kupuję cztery bilety
    Oraz otwieram zakładkę „Punkty”
    Wtedy do ustalenia

  @TC-45 @WB-20
  Scenariusz: Repertuar na tydzień
    Zakładając, że seanse zaplanowano na cały miesiąc
    Kiedy otwieram repertuar na komputerze
    Oraz liczę zakładki z datami
    Wtedy widzę 7 zakładek, po jednej na każdy z najbliższych dni
