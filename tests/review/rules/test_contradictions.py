"""Each rule with a case that contradicts it, and a look-alike that agrees."""

# ruff: noqa: E501

import pytest

# fmt: off
TABLE = [
    ("accepts", "A password must have at least 8 characters.", "Register with a 6-character password => The account is created", "Register with a 6-character password => It is refused"),
    ("accepts", "Files must not exceed 5 MB.", "Upload a file of 6000 KB => The upload succeeds", "Upload a file of 5000 KB => The upload succeeds"),
    ("accepts", "A reader may borrow at most 5 books.", "Borrow a sixth book => The loan is recorded", "Borrow a fifth book => The loan is recorded"),
    ("accepts", "A driver can register up to 2 vehicles.", "He has 2 vehicles // Register another => It is saved", "He has 1 vehicle // Register another => It is saved"),
    ("accepts", "A payment must be between £1 and £500.", "The balance is £900 // Enter 600 => The payment is sent", "The balance is £900 // Enter 500 => The payment is sent"),
    ("accepts", "A reset link is valid for 2 hours.", "Sent at 09:00 // Open it at 14:00 => The password is changed", "Sent at 09:00 // Open it at 10:30 => The password is changed"),
    ("accepts", "Bookings may be cancelled up to 24 hours before the start.", "Cancel 3 hours before => It is cancelled", "Cancel 30 hours before => It is cancelled"),
    ("accepts", "单笔转账金额不得超过5万元。", "转账60000元 => 转账成功", "转账50000元 => 转账成功"),
    ("accepts", "余额低于 1 元时，禁止投件。", "余额0.5元 // 投件 => 投件成功", "余额1元 // 投件 => 投件成功，余额0.7元"),
    ("accepts", "用户可在送达后 7 天内评价。", "订单十天前送达 // 发布评价 => 发布成功", "订单六天前送达 // 发布评价 => 发布成功"),
    ("accepts", "Załącznik może mieć maksymalnie 10 MB.", "Dodaj plik 12 MB => Plik zostaje przyjęty", "Dodaj plik 12 MB => Plik nie zostaje przyjęty"),
    ("accepts", "Klient musi mieć ukończone 18 lat.", "Zarejestruj osobę w wieku 16 lat => Konto zostaje utworzone", "Zarejestruj osobę w wieku 18 lat => Konto zostaje utworzone"),
    ("refuses", "Files must not exceed 5 MB.", "Upload a file of 3 MB => It is rejected as too large", "Upload a corrupt file of 3 MB => It is rejected: “Damaged”"),
    ("refuses", "A reservation expires after 3 days.", "Wait 2 days => The reservation has expired", "Wait 3 days => The reservation has expired"),
    ("refuses", "购物车最多添加 20 件商品。", "添加 10 件商品 => 提示超过上限", "已有 20 件商品 // 再添加一件 => 提示超过上限"),
    ("number", "After 5 failed logins the account is locked for 30 minutes.", "Fail to log in 5 times => The account is locked for 15 minutes", "Fail to log in 5 times => The account is locked for half an hour"),
    ("number", "Members get 10% off.", "Buy as a member => A discount of 15% is shown", "Buy for $50 as a member => The total is $45"),
    ("number", "Delivery costs $5.", "Order a mug => Delivery costs $7", "Order a mug for $10 => Mug and delivery cost $15"),
    ("number", "验证码有效期为5分钟。", "获取验证码 => 短信写明验证码10分钟内有效", "获取验证码 => 短信写明验证码300秒内有效"),
    ("number", "Opłata za przelew wynosi 5 zł.", "Wyślij przelew => Opłata wynosi 3 zł", "Saldo 20 zł // Wyślij przelew => Po opłacie saldo wynosi 15 zł"),
    ("number", "Paczka do 10 kg kosztuje 18 zł, a cięższa 27 zł.", "Nadaj paczkę 22 kg => Cena to 18 zł", "Nadaj paczkę 8 kg => Cena to 18 zł"),
    ("too_early", "The account is locked after 5 failed attempts.", "Enter a wrong password 3 times => The account is locked", "Enter a wrong password 3 times => The account is not locked"),
    ("too_early", "Orders over $100 get free shipping.", "Order goods for $80 => Shipping is free", "Order goods for $120 => Shipping is free"),
    ("too_early", "订单满99元免运费。", "下单80元 => 免运费", "下单80元 => 不免运费"),
    ("too_early", "Konto jest blokowane po 5 nieudanych próbach.", "Wpisz złe hasło 3 razy => Konto zostaje zablokowane", "Wpisz złe hasło 5 razy => Konto zostaje zablokowane"),
    ("accepts", "A session expires after 15 minutes without activity.", "Wait 20 minutes => The user is still signed in", "Wait 10 minutes => The user is still signed in"),
    ("not_set_off", "An unpaid order is cancelled after 30 minutes.", "Wait 45 minutes => The order is still open", "Wait 10 minutes => The order is still open"),
    ("not_set_off", "Orders over $100 get free shipping.", "Order goods for $150 => Shipping is not free", "Order goods for $80 => Shipping is not free"),
    ("unapproved", "Refunds above $200 must be approved by a manager.", "Refund $450 => It is paid without approval", "Refund $200 => It is paid without approval"),
    ("status", "After payment the order's status becomes Paid.", "Make the payment for the order => The status is Shipped", "Let the payment of the order fail => The status is Open"),
    ("message", 'A used code is refused with the message "Code already used".', 'Enter a used code => It is refused with "Unknown code"', 'Enter a used code => It is refused with "Code already used."'),
    ("refuses", "A deposit may be from $500 to $50,000.", "The balance is $70,000 // Enter $40,000 => Refused: over the maximum", "The balance is $100 // Enter $40,000 => Refused: over the maximum"),
    ("accepts", "收货地址必须在 5 公里（含）范围内。", "地址距离 8 公里 // 提交订单 => 下单成功", "地址距离 5000 米 // 提交订单 => 下单成功"),
    ("accepts", "承租人必须年满 21 周岁。", "19 岁的用户下单 => 下单成功", "下单，租期2天 => 下单成功"),
    ("accepts", "Pobranie jest dostępne dla zamówień do 1500 zł.", "Zamów za 2400 zł => Zamówienie przyjęte", "Zamów za 240 zł => Zamówienie przyjęte"),
    ("format", "头像仅支持 JPG 和 PNG。", "上传 a.gif => 上传成功", "上传 a.jpeg => 上传成功"),
    ("listed_format", "Only PDF and PNG files are accepted.", "Upload a PNG => Rejected: unsupported type", "Upload a text renamed to PNG => Rejected: unsupported type"),
    ("role", "Only an administrator can delete users.", "Log in as an editor / Delete a user => The user is deleted", "Log in as an editor / Delete a user => Access is denied"),
    ("role", "仅管理员可以删除订单。", "以普通用户身份登录 / 删除订单 => 删除成功", "以管理员身份登录 / 删除订单 => 删除成功"),
    ("role", "Zwrot może zatwierdzić wyłącznie kierownik.", "Zalogowany kasjer // Zatwierdź zwrot => Zwrot zostaje zatwierdzony", "Zalogowany kierownik // Zatwierdź zwrot => Zwrot zostaje zatwierdzony"),
    ("role", "Only an underwriter may approve a loan.", "Signed in as a broker // Click Approve => It is approved", "Signed in as an underwriter // Click Approve => It is approved"),
    ("role", "只有客服主管可以减免费用。", "以普通客服身份登录 // 点击减免 => 减免成功", "以客服主管身份登录 // 点击减免 => 减免成功"),
    ("accepts", "每个文件最多保留 5 个历史版本。", "打开历史版本 => 保留 12 个历史版本", "打开历史版本 => 保留 5 个历史版本"),
    ("forbidden", "A shipped order cannot be cancelled.", "The order is shipped // Cancel the order => It is cancelled", "The order is not shipped yet // Cancel the order => It is cancelled"),
    ("forbidden", "已发货的订单不得取消。", "订单已发货 // 取消订单 => 取消成功", "订单未发货 // 取消订单 => 取消成功"),
    ("forbidden", "Nie można anulować wysłanego zamówienia.", "Zamówienie jest wysłane // Anuluj zamówienie => Zamówienie zostaje anulowane", "Zamówienie jest nowe // Anuluj zamówienie => Zamówienie zostaje anulowane"),
    ("accepts", "Dostępne są wyłącznie stawki 23%, 8% i 5%.", "Wybierz stawkę 7% => Pozycja zostaje zapisana", "Wybierz stawkę 8% => Pozycja zostaje zapisana"),
    ("accepts", "Stolik można zarezerwować najwcześniej 60 dni i najpóźniej 2 godziny przed wizytą.", "Zarezerwuj na 90 dni przed wizytą => Rezerwacja przyjęta", "Zarezerwuj na 30 dni przed wizytą => Rezerwacja przyjęta"),
    ("forbidden", "Files of type .exe or .bat are refused.", "Attach run.bat => It is uploaded", "Attach run.pdf => It is uploaded"),
    ("number", "丢失的快件按运费的 7 倍赔付。", "核算赔付 => 按运费 3 倍赔付", "核算赔付 => 按运费 7 倍赔付"),
    ("role", "Only an officer can reject an application.", "Signed in as an agent // Click Reject => It moves to Rejected", "Signed in as an agent // Click Reject => Access is denied"),
    ("role", "Only the owner may invite staff; managers may edit listings.", "Signed in as a manager // Invite a helper => The invitation is sent", "Signed in as a manager // Edit a listing => It is saved"),
    ("accepts", "凭证 3 天内有效，过期凭证不得提交。", "提交 5 天前的凭证 => 提交成功", "提交 1 天前的凭证 => 提交成功"),
    ("accepts", "配送范围为门店周边 5 公里以内。", "地址距门店 9 公里 // 下单 => 下单成功", "地址距门店 4 公里 // 下单 => 下单成功"),
    ("accepts", "入口在开场前 10 分钟开放。", "开场前 30 分钟签到 => 签到成功", "开场前 5 分钟签到 => 签到成功"),
    ("left_out", "A transfer must have a title.", "Leave the title empty / Send => The transfer is sent", "Leave the note empty / Send => The transfer is sent"),
]
# fmt: on


@pytest.mark.parametrize(("message", "rule", "wrong", "right"), TABLE)
def test_it_tells_the_two_apart(hits, message, rule, wrong, right):
    found = hits("contradicts-requirement", wrong, right, rule=rule)
    assert [(hit.cases[0].case, hit.message, hit.requirements) for hit in found] == [(0, message, ("R-1",))]
