"""Words that carry no meaning of their own in a test case, and words that mean the same."""

# Grammar, and the motions of testing: two testers choose these differently for one and the same test.
EMPTY = {
    "en": """a an the this that these those it its they them their there here he she his her i we you
        your my our me is are was were be been being am has have had having do does did done will would
        shall should must may might can could of in on at to for from by with into onto as and or but
        then than so if when while whether which who what where how also just still only both each every
        any all some such very now once already yet own s t up out about via per using use click press
        tap hit push select choose pick tick go navigate open visit browse view look see observe read
        watch inspect check verify validate ensure make sure test case try attempt enter type input fill
        put key provide give supply set specify write button link icon field box page screen tab section
        menu form window dialog popup area row show display appear shown visible present get got come
        take system application app site website user value message text say state tell told step copy
        regression retest please exist contain include hold equal become result expected following given
        able cannot one perform launch bring find locate proceed continue next finish complete correct
        correctly properly successfully""",
    "pl": """i a o w we z ze na do od po za przy przez dla u się sie to ten ta te tego tej tym tę tą że
        oraz lub albo czy jest są był była było być będzie zostaje zostają został została zostało zostać
        zostanie ma mają mieć musi muszą może mogą można należy powinien powinna powinno jako który
        która które którego której jego jej ich go mu swoje swoim już jeszcze nadal wciąż dalej tylko
        także też każdy każda każde następnie potem gdy jeśli aby by co jak kliknij kliknąć klikam klika
        kliknięcie kliknięciu naciśnij nacisnąć naciskam wciśnij wcisnąć wybierz wybrać wybieram wybiera
        wskaż wskazać zaznacz zaznaczyć przejdź przejść przechodzę wejdź wejść wchodzę otwórz otworzyć
        otwieram otwiera otwarty otwarta otwarte rozwiń uruchom sprawdź sprawdzić sprawdzam sprawdzenie
        zweryfikuj weryfikacja odczytaj odczytać zobacz obejrzyj spójrz spróbuj spróbować próbuję próba
        wpisz wpisać wpisuję wpisuje wprowadź wprowadzić wprowadzam wprowadza podaj podać podaję
        uzupełnij uzupełnić wypełnij wypełnić ustaw ustawić użyj przycisk przycisku pole polu pola
        strona stronę stronie strony ekran ekranie zakładka zakładkę zakładce sekcja sekcję menu
        formularz formularzu okno oknie wyświetla wyświetlony wyświetlona wyświetlone wyświetlany
        wyświetlana pojawia pokazuje widoczny widoczna widoczne widać widzę widnieje system systemie
        aplikacja aplikacji aplikację użytkownik użytkownika wartość komunikat komunikatem informacja
        informację napis test testu kopia regresja krok wynosi zawiera istnieje znajduje poprawnie
        prawidłowo""",
    "zh": """的 了 着 是 为 在 和 与 及 或 并 且 把 被 将 对 从 向 给 于 以 之 其 该 此 这 那 个 一个
        一下 已 已经 仍 仍然 还 再 又 也 都 均 就 即 则 后 时 中 里 上 下 内 有 到 会 能 可 可以 应 应该
        须 必须 需要 请 用 使用 通过 进行 执行 然后 点击 单击 点 按下 选择 选中 勾选 选 打开 进入 前往
        访问 切换到 查看 观察 看 检查 验证 校验 核对 测试 用例 尝试 试着 输入 填写 填入 录入 填 输 按钮
        页面 页 界面 入口 输入框 栏 弹窗 弹出 显示 展示 出现 提示 告知 系统 用户 信息 内容 回归 复测
        副本 复制 步骤 当前 是否 功能 操作 正确 正常 变为 存在""",
}

# Each line is one meaning, under its first word.
SAME = {
    "en": """login=log in=log on=sign in=logged in=signed in=logs in=signs in=authenticate
        logout=log out=sign out=log off=logged out=signed out=logs out=signs out
        register=sign up=signup=registration=signs up=enrol=enroll
        delete=remove=erase=discard=deletion=removal
        create=add=new=creation=insert
        edit=change=modify=update=amend=alter
        save=send the form=submit=confirm=apply=store=submission
        cancel=call off=abort=cancellation=revoke
        search=look up=query=lookup=search for
        buy=purchase
        pay=payment=paid=settle
        cart=basket=shopping bag=trolley
        customer=client=shopper=buyer
        admin=administrator
        product=item=article=goods
        booking=reservation=reserve
        email=e-mail=mail=mailbox=inbox
        phone=telephone=mobile
        photo=picture=image
        coupon=voucher=promo code=promotion code=discount code
        price=cost=costing=priced=fare
        fee=charge=surcharge
        total=sum=amount
        shipping=delivery=postage
        invalid=wrong=incorrect=bad=malformed=mistyped
        empty=blank=unfilled
        expired=out of date=out-of-date=lapsed=outdated=stale=expiry
        refuse=reject=deny=decline=prevent=rejection=refusal
        lock=block=locked out=lockout
        error=warning=alert
        switchon=switch on=switched on=turn on=turned on=enable
        switchoff=switch off=switched off=turn off=turned off=disable
        document=doc
        again=once more=twice=second time
        send=sent=dispatch=deliver
        start=begin=initiate
        upload=attach
        download=export
        same=identical
        another=other=different
        maximum=max=upper
        minimum=min=lower
        over=above=exceed=beyond
        under=below
        remain=stay=keep=kept
        refund=money back=reimburse
        password=passphrase=pwd""",
    "pl": """logowanie=zaloguj*=zalogow*=loguj*=logowa*
        wylogowanie=wyloguj*=wylogow*
        rejestracja=zarejestr*=rejestr*
        usunąć=usuń=usuw*=usuni*=skasuj*=skasow*=kasuj*
        dodać=dodaj*=doda*=utwórz=utworz*=stwórz=stworz*=tworz*=załóż=założ*=nowy=nowa=nowe=nową=nowego=powstaje=wrzuć
        zmiana=zmień=zmien*=zmian*=edyt*=edycj*=modyfik*=zmodyfik*=zaktualiz*=aktualiz*=popraw
        zapisać=zapis*=zatwierd*=potwierd*=zastosuj*=zastosow*
        anulować=anul*=odwoła*=odwołu*=rezygn*=zrezygn*=wycofa*
        szukać=szuka*=wyszuk*=znajdź=odszuk*
        kupić=kup=kupi*=kupu*=zakup*
        płatność=zapłać=zapła*=opłać=opłac*=płatno*=płac*=płacę
        klient=kupujący=kupującego
        administrator=admin=admina
        produkt=towar*=artykuł*
        rezerwacja=zarezerw*=rezerw*
        email=e-mail*=mail*=mejl*
        zdjęcie=fotograf*=obraz*
        kupon=kod rabatowy=kodu rabatowego=kod promocyjny=kodu promocyjnego
        zniżka=rabat*=upust*
        cena=koszt*=ceny=cenę=cenie
        kwota=suma=sumę=sumy
        dostawa=wysyłk*=wysyłc*
        błędny=błędn*=niepoprawn*=nieprawidłow*=złe=zły=złym=złego=niewłaściw*
        błąd=błędu=błędem=błędzie
        pusty=pust*=niewypełnion*
        wygasły=wygas*=wygaś*=przeterminow*=nieważn*
        odrzucić=odrzuc*=odrzuć=odmow*=odmawia*=odmów*
        blokada=zablok*=blok*
        wysłać=wyślij=wysła*=wysył*=prześlij=przesła*
        wgrać=wgra*=wgryw*=załącz*=dołącz*
        złożyć=złóż=złoż*=skład*
        hasło=haśle=hasł*
        konto=koncie=konta=kontem
        karta=karcie=karty=kartę=kartą
        zwrot=zwróć=zwróc*=zwrac*=zwroc*
        czekać=odczek*=poczek*=zaczek*
        kolejny=kolejn*=następny=następna=następne=następnego=następnej
        inny=inna=inne=innego=inną=innym=innej""",
    "zh": """登录=登陆=登入
        退出=登出=注销登录=退出登录
        删除=移除=删掉=去掉=清除
        添加=新增=新建=创建=增加=加入=生成=建立
        修改=编辑=更改=变更=改为=改成=更新
        提交=保存=确认=确定
        取消=撤销=撤掉=撤回=作废
        搜索=查询=查找=检索=搜
        购买=买=选购
        支付=付款=缴费=付费=付钱=结账
        客户=顾客=买家=消费者
        商品=产品=货品=物品
        预约=预订=预定=约
        邮件=邮箱=电子邮件
        手机号=手机号码=电话=电话号码
        图片=照片=图像
        优惠券=代金券=券=优惠码
        金额=费用=价格=价钱=总额=合计
        运费=邮费=配送费
        错误=不正确=有误=不对=无效=非法=不合法=输错=错
        为空=留空=不填=空白=未填=不输入
        过期=失效=到期=超期
        拒绝=拦截=被拒=驳回=阻止=挡住
        无法=不能=不可=不允许=禁止=不得=不予
        锁定=冻结=锁住=被锁
        发送=下发=发出=推送
        账号=账户=帐号=帐户
        密码=口令
        超过=超出=大于=高于=多于
        不足=少于=小于=低于=不够=未满
        退款=退费=退钱=退回=退还
        跳转=转到=跳到
        审批=审核
        回复=回帖
        未=没有=没=尚未
        最多=至多=上限=最大=最高
        最少=至少=下限=最小=最低""",
}

# Two cases that name different ones of a line test different things.
CONTRASTS = """valid invalid empty expired|active inactive|lock unlock|login logout|create delete edit
    cancel|first last|maximum minimum|over under|before after|ascending descending|increase decrease
    |same another|public private|online offline|approve refuse|upload download|uppercase lowercase digit
    letter special|switchon switchoff|buy sell|credit debit|chrome firefox safari edge|android ios|card
    cash transfer paypal|email sms phone|weekday weekend|partial full|monday tuesday wednesday thursday
    friday saturday sunday|today tomorrow yesterday|deposit withdraw|inside outside|poprawny błędny
    pusty wygasły|aktywny nieaktywny|blokada odblokować|logowanie wylogowanie|dodać usunąć zmiana
    anulować|pierwszy ostatni|maksymalny minimalny|powyżej poniżej|rosnąco malejąco|włącz wyłącz|karta
    gotówka przelew blik|wielka mała cyfra specjalny|dzisiaj jutro wczoraj|częściowy pełny|有效 错误
    为空 过期|启用 禁用 停用|锁定 解锁|登录 退出|添加 删除 修改 取消|最多 最少|超过 不足|升序 降序|在线
    离线|开启 关闭|上传 下载|大写 小写 数字 特殊|微信 支付宝 银行卡 现金|邮件 短信|今天 明天 昨天|部分
    全额|同意 拒绝|普通 高级 超级|工作日 周末|之前 之后|上方 下方 左侧 右侧|顶部 底部|上一页 下一页
    |上一步 下一步|上移 下移|上架 下架|向上 向下 向左 向右|top bottom|next previous|górny dolny
    |następny poprzedni"""

ROLES = {
    "en": """manager supervisor owner guest visitor editor viewer reader author moderator operator agent clerk
        cashier accountant auditor analyst approver reviewer employee staff intern trainee contractor teacher
        student parent doctor nurse patient receptionist pharmacist driver courier seller vendor supplier
        merchant tenant landlord librarian teller technician engineer dispatcher director officer assistant
        coordinator instructor coach volunteer member admin""",
    "pl": """kierownik menedżer właściciel gość redaktor moderator operator kasjer księgowy audytor analityk
        pracownik stażysta praktykant nauczyciel uczeń student rodzic lekarz pielęgniarka pacjent
        recepcjonista farmaceuta kierowca kurier sprzedawca dostawca najemca bibliotekarz technik dyspozytor
        dyrektor konsultant magazynier przełożony asystent koordynator trener czytelnik opiekun mieszkaniec
        administrator""",
    "zh": """管理员 经理 主管 店长 游客 访客 审核员 操作员 客服 收银员 会计 财务 出纳 审计 员工 实习生 教师
        老师 学生 学员 家长 医生 护士 患者 前台 药师 司机 快递员 骑手 商家 卖家 供应商 租客 房东 调度员 总监
        校长 教练 运营 会员 仓管 组长 店员 读者 业主 运维 成员 接待员 专员""",
}

# These say how a number bounds, and nothing of what it is about.
BOUNDS = """most least more less fewer maximum minimum over under within limit exactly longer allowed
    maksymalnie maksymalny minimum minimalny najwyżej najmniej więcej mniej niż ciągu przekroczyć
    przekraczać limit dłużej 最多 最少 超过 不足 无法"""
