"""One small specification in each language, with the rules that it holds."""

ENGLISH = """\
# Library portal

Version 2.1, prepared for the city council.

## 1. Background

Today a reader must queue at the desk to renew a book. We hope to halve the queues.

## 2. Loans

Lending is our busiest service. A loan lasts 21 days. Overdue books cost 0.20 per day. This keeps the
shelves full.

| ID | Name | Requirement | Priority |
|---|---|---|---|
| LN-01 | Cap | A member may hold at most 10 books. Magazines do not count towards that number. | High |
| LN-02 | Renewal | The system shall refuse to renew a book that another member has reserved. | Low |

### 2.1 Passwords

The password must:

- have at least 12 characters
- differ from the last one

### LN-03 Lost books

A book that is 60 days overdue is billed at its list price.

Rationale: the auditor said that we must recover the cost.

## 3. Reservations

- **RS-1** A reserved book waits on the shelf for 7 days, counted from the moment when the e-mail that
  announces its arrival is sent, and then it goes to the next member in the queue.
- ~~RS-2 A reservation must be paid for in advance.~~

| Plan | Reservations |
|---|---|
| Child | 3 |
| Adult | TBD |

## 4. Change history

- LN-01 must now allow 10 books.
"""
CHINESE = """\
# 图书借阅需求

## 一、项目背景

目前读者必须到前台续借。

## 二、借阅

借阅是最重要的业务。借期为21天。逾期图书每天收取0.2元。

| 编号 | 需求描述 |
|---|---|
| JY-01 | 每位会员最多同时借阅10本图书。 |

第三条 预约图书到馆后保留7天，自到馆通知发出之时起计算，期满仍未领取的，\
自动转给排队中的下一位会员，并向原预约人发送短信。

密码必须：

- 不少于12位
- 包含数字

## 三、修订记录

- JY-01 必须改为10本。
"""
POLISH = """\
# Wypożyczalnia książek

## 1. Wstęp

Obecnie czytelnik musi przyjść do biblioteki.

## 2. Konto

Logowanie to najważniejszy ekran. Konto jest blokowane po 5 próbach. Hasło musi mieć min. 12 znaków.

- WF-01: Czytelnik może wypożyczyć maksymalnie 10 książek.
- Zakładając, że książka jest zarezerwowana, gdy czytelnik ją przedłuża, wtedy widzi odmowę.

## 3. Słownik

- Czytelnik – osoba, która musi mieć kartę.
"""
RULES = {
    ENGLISH: [
        (None, "A loan lasts 21 days."),
        (None, "Overdue books cost 0.20 per day."),
        ("LN-01", "A member may hold at most 10 books. Magazines do not count towards that number."),
        ("LN-02", "The system shall refuse to renew a book that another member has reserved."),
        (None, "have at least 12 characters"),
        (None, "differ from the last one"),
        ("LN-03", "A book that is 60 days overdue is billed at its list price."),
        (
            "RS-1",
            "A reserved book waits on the shelf for 7 days, counted from the moment when the e-mail that "
            "announces its arrival is sent, and then it goes to the next member in the queue.",
        ),
        (None, "Child | 3"),
        (None, "Adult | TBD"),
    ],
    CHINESE: [
        (None, "借期为21天。"),
        (None, "逾期图书每天收取0.2元。"),
        ("JY-01", "每位会员最多同时借阅10本图书。"),
        (
            "第三条",
            "预约图书到馆后保留7天，自到馆通知发出之时起计算，期满仍未领取的，"
            "自动转给排队中的下一位会员，并向原预约人发送短信。",
        ),
        (None, "不少于12位"),
        (None, "包含数字"),
    ],
    POLISH: [
        (None, "Konto jest blokowane po 5 próbach."),
        (None, "Hasło musi mieć min. 12 znaków."),
        ("WF-01", "Czytelnik może wypożyczyć maksymalnie 10 książek."),
        (None, "Zakładając, że książka jest zarezerwowana, gdy czytelnik ją przedłuża, wtedy widzi odmowę."),
    ],
}
