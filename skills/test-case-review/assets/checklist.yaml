# The common rules. A team adds its own, from TCR-100 on, in a project's or a version's layer.
format: 1
version: 1.0.0

rules:
  - id: TCR-001
    name: no-steps
    severity: error
    method: code
    summary: {en: The case has no steps., zh: 用例没有操作步骤。, pl: Przypadek nie ma kroków.}
    message:
      en: There are no steps, so nobody can run it the same way twice. Write what the tester does.
      zh: 没有操作步骤，无法重复执行。请写明测试人员要做什么。
      pl: Brak kroków, więc nie da się go powtórzyć. Opisz, co robi tester.
    messages:
      ditto: &ditto
        en: It only points at the case above, which changes when rows are sorted. Write it out.
        zh: 只写了“同上”，调整行顺序后含义会变。请写出具体内容。
        pl: Odsyła tylko do przypadku powyżej, a ten zmienia się przy sortowaniu. Wpisz pełną treść.

  - id: TCR-002
    name: no-expected-result
    severity: error
    method: code
    summary: {en: The case expects nothing., zh: 用例没有预期结果。, pl: Przypadek nie ma oczekiwanego wyniku.}
    message:
      en: There is no expected result, so it cannot fail. Write what the tester must see.
      zh: 没有预期结果，用例不可能失败。请写明应当看到什么。
      pl: Brak oczekiwanego wyniku, więc nie może się nie powieść. Opisz, co tester ma zobaczyć.
    messages:
      ditto: *ditto
      inside:
        en: The expected result is empty, and a step seems to hold it. Move it to its own field.
        zh: 预期结果为空，但似乎写在了步骤里。请移到预期结果一栏。
        pl: Oczekiwany wynik jest pusty, a zdaje się być zapisany w kroku. Przenieś go do właściwego pola.

  - id: TCR-003
    name: vague-expected-result
    severity: warning
    method: code
    summary:
      en: Two testers could judge the result differently.
      zh: 不同的人对预期结果可能有不同判断。
      pl: Dwóch testerów może różnie ocenić wynik.
    message:
      en: “{words}” leaves the verdict to the tester. Name the message, value or state to look for.
      zh: “{words}”没有给出判定标准。请写明具体的提示、数值或状态。
      pl: „{words}” zostawia ocenę testerowi. Podaj konkretny komunikat, wartość lub stan.
    # One of these counts only where the result holds nothing that a tester could check.
    words:
      en: [correct, correctly, proper, properly, normal, normally, as expected, as intended, as designed, as it should,
        as they should, as usual, as required, as specified, as needed, as per, according to, accordingly, expected,
        supposed to, the right, appropriate*, suitabl*, adequate*, acceptabl*, reasonabl*, sensibl*, satisf*,
        sufficient*, enough, relevant, meaningful, useful, helpful, informative, understandable, readable, legible,
        clear, clearly, easy, easily, intuitive*, friendly, convenient*, comfortabl*, pleasant*, nice*, good, well,
        fine, ok, okay, alright, all right, in order, decent*, neat*, tidy, professional*, smooth*, seamless*, graceful*,
        quick*, fast, prompt, promptly, timely, in good time, soon, responsive, snappy, stable, reliabl*, robust*, efficient*,
        consistent*, accurate*, plausibl*, realistic*, roughly, more or less, about right, makes sense, make sense,
        looks right, look right, works, copes, handled, handles, deals with, dealt with, behaves, noticeabl*, too long, too much,
        without problems, without issues, without any, no problems, no issues, unusual, unexpected, strange, odd, weird, something, somehow,
        some kind, some sort, necessary, important, etc, and so on, fair, fairly, happy, obvious*, polite*, undue, excessive*, in line with, would expect, bearable, tolerable]
      zh: [正常, 正确, 符合预期, 符合要求, 符合需求, 符合规, 符合设计, 符合业务, 符合实际, 与预期, 如预期, 按预期, 按要求, 按规, 按需求, 无误, 无异常,
        没问题, 没有问题, 没什么, 大问题, 合理, 合适, 适当, 恰当, 得当, 适中, 妥善, 妥当, 相应, 相关提示, 相关信息, 对应的处理, 友好, 良好, 较好, 很好, 不错,
        美观, 好看, 整齐, 清晰, 清楚, 易懂, 易用, 直观, 明显, 醒目, 方便, 便捷, 流畅, 顺畅, 顺利, 平滑, 稳定, 可靠, 及时, 较快, 很快, 快速, 迅速, 尽快, 够快,
        可接受, 可以接受, 能接受, 满意, 体验, 基本, 大致, 大体, 大概, 差不多, 比较, 足够, 准确, 到位, 理想, 达标, 达到预期, 应有, 该有, 必要的, 一定的, 有所, 卡顿, 太久, 太慢, 还行, 即可, 容易, 有一定, OK]
      pl: [poprawn*, prawidłow*, właściw*, normaln*, zgodnie z oczekiw*, zgodn* z oczekiw*, zgodnie z wymag*, zgodnie ze specyf*, zgodnie z założ*,
        zgodnie z zasad*, zgodnie z dokument*, oczekiwan*, jak należy, jak trzeba, jak powin*, jak zwykle, należyt*, należycie, odpowiedni*, stosown*,
        adekwatn*, sensown*, rozsądn*, akceptowaln*, zadowal*, zadowol*, wystarczając*, dostateczn*, czytelny, czytelna, czytelne, czytelnie, czytelnym, czytelnej, zrozumiał*, przejrzy*, jasn*, intuicyjn*,
        przyjazn*, wygodn*, łatw*, estetyczn*, ładn*, dobrze, dobry, dobra, dobre, w porządku, ok, płynn*, sprawn*, szybk*, stabiln*, wydajn*, niezawodn*,
        bez problem*, bezproblemow*, bez zarzutu, bez zastrzeżeń, bez zakłóceń, bez zbędn*, niezwłoczn*, w miarę, mniej więcej, w normie,
        działa, radzi sobie, obsłużon*, obsługuje, zachowuje się, reaguje, jakiś, jakoś, jakaś, coś, dziwn*, niepokojąc*, logiczn*, wiarygodn*, spójn*, potrzebn*,
        itd, itp, przyzwoi*, wyraźn*, pomocn*, ma sens, mają sens, większych problem*, nie przeszkadza*, się zgadza, zbyt długo, na czas, elegan*, profesjonaln*]

  - id: TCR-004
    name: conditional-step
    severity: warning
    method: code
    summary:
      en: The path depends on something found at run time.
      zh: 执行路径取决于运行时的情况。
      pl: Przebieg zależy od tego, co tester zastanie.
    message:
      en: “{words}” lets the run take different paths. Fix the state in the preconditions, or split the case.
      zh: “{words}”使执行出现分支。请在前置条件中固定状态，或拆分用例。
      pl: „{words}” dopuszcza różne przebiegi. Ustal stan w warunkach wstępnych albo podziel przypadek.

  - id: TCR-005
    name: duplicate
    severity: warning
    method: code
    settings: {likelihood: 0.4, likelihood_unlinked: 0.7}
    summary:
      en: An earlier case tests the same thing.
      zh: 前面已有用例测试了相同内容。
      pl: Wcześniejszy przypadek sprawdza to samo.
    message:
      en: It repeats {case}. Keep one of them.
      zh: 与 {case} 重复。请保留其中一条。
      pl: Powtarza {case}. Zostaw jeden z nich.
    messages:
      reworded:
        en: It tests the same as {case}, in other words. Keep one, or say what differs.
        zh: 与 {case} 测试内容相同，只是措辞不同。请保留一条，或写明差别。
        pl: Sprawdza to samo co {case}, innymi słowami. Zostaw jeden albo wskaż różnicę.

  - id: TCR-006
    name: orphan
    severity: warning
    method: sql
    query: sql/orphan-cases.sql
    summary:
      en: The case names no requirement, or one that does not exist.
      zh: 用例未关联需求，或关联的需求不存在。
      pl: Przypadek nie wskazuje wymagania albo wskazuje nieistniejące.
    messages:
      no_reference: {en: It names no requirement., zh: 未关联任何需求。, pl: Nie wskazuje żadnego wymagania.}
      no_reference_but_likely:
        en: It names no requirement. It reads like {requirement}.
        zh: 未关联任何需求。内容与 {requirement} 相近。
        pl: Nie wskazuje żadnego wymagania. Treścią przypomina {requirement}.
      unknown_reference:
        en: It names {reference}, which is not among the requirements.
        zh: 关联的 {reference} 在需求中不存在。
        pl: Wskazuje {reference}, a takiego wymagania nie ma.
      no_reference_column:
        en: "{file} has no references, so its cases ({count}) cannot be traced. If a column holds them, name it with --map."
        zh: "{file} 没有关联需求的信息，其中 {count} 条用例无法追溯。如果某一列是需求编号，请用 --map 指定。"
        pl: "{file} nie ma odwołań, więc jego przypadków ({count}) nie da się powiązać z wymaganiami. Jeśli są w którejś kolumnie, wskaż ją przez --map."
      no_requirements:
        en: Whether the references lead anywhere was not checked. Pass --requirements.
        zh: 未检查关联的需求是否存在。请传入 --requirements。
        pl: Nie sprawdzono, czy wskazane wymagania istnieją. Podaj --requirements.

  - id: TCR-007
    name: contradicts-requirement
    severity: error
    method: code
    needs: requirements
    summary:
      en: The case expects what its requirement rules out.
      zh: 用例的预期与需求矛盾。
      pl: Przypadek oczekuje czegoś, co wymaganie wyklucza.
    messages:
      accepts:
        en: It expects {value} to be accepted, but the limit in {requirement} is {limit}.
        zh: 用例预期 {value} 被接受，但 {requirement} 的限制是 {limit}。
        pl: Oczekuje przyjęcia wartości {value}, a granica w {requirement} to {limit}.
      refuses:
        en: "It expects {value} to be refused, but that is within the limit in {requirement}: {limit}."
        zh: 用例预期 {value} 被拒绝，但它在 {requirement} 的限制（{limit}）之内。
        pl: "Oczekuje odrzucenia wartości {value}, choć mieści się ona w granicy z {requirement}: {limit}."
      number: &differs
        en: It expects “{stated}”, but {requirement} says “{wanted}”.
        zh: 用例预期“{stated}”，但 {requirement} 规定的是“{wanted}”。
        pl: Oczekuje „{stated}”, a {requirement} mówi „{wanted}”.
      status: *differs
      message: *differs
      too_early:
        en: It expects the effect of {requirement} at {value}, but the threshold is {limit}.
        zh: 用例预期在 {value} 时触发 {requirement}，但其阈值是 {limit}。
        pl: Oczekuje skutku {requirement} przy {value}, a próg to {limit}.
      not_set_off:
        en: It expects {requirement} to have no effect at {value}, but the threshold is {limit}.
        zh: 用例预期在 {value} 时不触发 {requirement}，但其阈值是 {limit}。
        pl: Oczekuje, że {requirement} nie zadziała przy {value}, a próg to {limit}.
      format:
        en: It expects {stated} to be accepted, which {requirement} does not list.
        zh: 用例预期 {stated} 被接受，但 {requirement} 不包含该格式。
        pl: Oczekuje przyjęcia formatu {stated}, którego {requirement} nie wymienia.
      listed_format:
        en: It expects {stated} to be refused for its format, which {requirement} lists.
        zh: 用例预期 {stated} 因格式被拒绝，但 {requirement} 支持该格式。
        pl: Oczekuje odrzucenia formatu {stated}, choć {requirement} go wymienia.
      role:
        en: It expects another role to succeed, but {requirement} allows only “{wanted}”.
        zh: 用例预期其他角色操作成功，但 {requirement} 仅允许“{wanted}”。
        pl: Oczekuje powodzenia dla innej roli, a {requirement} dopuszcza tylko „{wanted}”.
      unapproved:
        en: It expects no approval, but {requirement} demands one above {limit}.
        zh: 用例预期无需审批，但 {requirement} 要求超过 {limit} 时须审批。
        pl: Nie oczekuje zatwierdzenia, a {requirement} wymaga go powyżej {limit}.
      left_out:
        en: It expects success after “{stated}”, though {requirement} demands what is left out.
        zh: 用例在“{stated}”的情况下预期成功，但 {requirement} 要求必须提供。
        pl: Oczekuje powodzenia mimo „{stated}”, choć {requirement} tego wymaga.
      forbidden:
        en: It expects success for what {requirement} forbids.
        zh: 用例预期 {requirement} 禁止的操作成功。
        pl: Oczekuje powodzenia czynności, której {requirement} zabrania.

  - id: TCR-008
    name: sensitive-data
    severity: error
    method: code
    summary:
      en: The case holds personal data or a credential that looks real.
      zh: 用例含有疑似真实的个人信息或凭据。
      pl: Przypadek zawiera dane osobowe lub dostępowe, które wyglądają na prawdziwe.
    message:
      en: It holds data that this project counts as sensitive. Replace it with test data.
      zh: 含有本项目认定的敏感数据。请换成测试数据。
      pl: Zawiera dane, które ten projekt uznaje za wrażliwe. Zastąp je testowymi.
    messages:
      card:
        en: It holds what looks like a real card number. Use the provider's test card.
        zh: 含有疑似真实的银行卡号。请使用支付方提供的测试卡。
        pl: Zawiera numer karty, który wygląda na prawdziwy. Użyj karty testowej operatora.
      national_id:
        en: It holds what looks like a real identity number. Replace it with test data.
        zh: 含有疑似真实的证件号码。请换成测试数据。
        pl: Zawiera numer PESEL lub dokumentu, który wygląda na prawdziwy. Zastąp go testowym.
      bank_account:
        en: It holds what looks like a real bank account. Replace it with test data.
        zh: 含有疑似真实的银行账号。请换成测试数据。
        pl: Zawiera numer rachunku, który wygląda na prawdziwy. Zastąp go testowym.
      phone:
        en: It holds what looks like somebody's phone number. Replace it with test data.
        zh: 含有疑似真实的手机号码。请换成测试数据。
        pl: Zawiera numer telefonu, który wygląda na prawdziwy. Zastąp go testowym.
      email:
        en: It holds what looks like somebody's mailbox. Use an address at example.com.
        zh: 含有疑似真实的个人邮箱。请使用 example.com 的地址。
        pl: Zawiera adres e-mail, który wygląda na czyjś prywatny. Użyj adresu w example.com.
      password:
        en: It holds what looks like a real password. Change it, and say where the password is kept instead.
        zh: 含有疑似真实的密码。请更换密码，用例中只写其存放位置。
        pl: Zawiera hasło, które wygląda na prawdziwe. Zmień je i podaj tylko, gdzie jest przechowywane.
      token:
        en: It holds what looks like a real key or token. Revoke it, and say where the key is kept instead.
        zh: 含有疑似真实的密钥或令牌。请将其作废，用例中只写其存放位置。
        pl: Zawiera klucz lub token, który wygląda na prawdziwy. Unieważnij go i podaj tylko, gdzie jest przechowywany.

  - id: TCR-009
    name: uncovered-requirement
    severity: warning
    method: sql
    query: sql/uncovered-requirements.sql
    needs: requirements
    summary: {en: The requirement has no case., zh: 需求没有对应的用例。, pl: Wymaganie nie ma przypadku testowego.}
    message:
      en: No case names {requirement}.
      zh: 没有用例关联 {requirement}。
      pl: Żaden przypadek nie wskazuje {requirement}.
    messages:
      likely:
        en: No case names {requirement}, but {cases} may test it. If so, add the reference.
        zh: 没有用例关联 {requirement}，但 {cases} 可能覆盖了它。如果是，请补上关联。
        pl: "Żaden przypadek nie wskazuje {requirement}, ale może je sprawdzać: {cases}. Jeśli tak, dodaj odwołanie."
      unlinked:
        en: No case names {requirement} or reads like it. Some cases have no place for a reference, so look for one.
        zh: 没有用例关联 {requirement}，也没有内容相近的用例。部分用例无法填写关联，请人工核对。
        pl: Żaden przypadek nie wskazuje {requirement} ani go nie przypomina. Część nie ma miejsca na odwołanie, więc sprawdź to ręcznie.

  - id: TCR-010
    name: missing-boundary
    severity: warning
    method: code
    needs: requirements
    summary:
      en: No case tries the requirement's limit.
      zh: 没有用例测试需求的边界值。
      pl: Żaden przypadek nie sprawdza wartości granicznej.
    message:
      en: No case of {requirement} tries {limit} or a value right beside it. Try the limit, and one step beyond.
      zh: "{requirement} 的用例都没有测试 {limit} 或紧邻的值。请补充边界值及刚超出边界的用例。"
      pl: Żaden przypadek {requirement} nie sprawdza {limit} ani wartości tuż obok. Sprawdź granicę i krok poza nią.

  - id: TCR-011
    name: missing-negative-case
    severity: warning
    method: code
    needs: requirements
    summary:
      en: The requirement rules something out, and no case expects a refusal.
      zh: 需求有限制，但没有用例验证被拒绝的情况。
      pl: Wymaganie coś wyklucza, a żaden przypadek nie oczekuje odmowy.
    message:
      en: "{requirement} rules something out, but all its cases expect success. Add one that breaks the rule."
      zh: "{requirement} 有限制条件，但其用例都预期成功。请补充违反该规则的用例。"
      pl: "{requirement} coś wyklucza, a wszystkie jego przypadki oczekują powodzenia. Dodaj taki, który łamie regułę."

  - id: TCR-012
    name: undefined-value
    severity: warning
    method: code
    needs: requirements
    status: needs_human_review
    summary:
      en: A limit has no value, or a case makes one up.
      zh: 限制没有具体数值，或用例自行假定了数值。
      pl: Granica nie ma wartości albo przypadek sam ją przyjmuje.
    message:
      en: "{requirement} gives no value for “{words}”. Its owner must name one."
      zh: "{requirement} 中的“{words}”没有具体数值，需由需求方确认。"
      pl: "{requirement} nie podaje wartości dla „{words}”. Musi ją określić właściciel wymagania."
    messages:
      assumed:
        en: It relies on “{value}”, but {requirement} only says “{words}”. Have the value confirmed.
        zh: 用例使用了“{value}”，但 {requirement} 只写了“{words}”。请先确认该数值。
        pl: Zakłada „{value}”, a {requirement} mówi tylko „{words}”. Tę wartość trzeba potwierdzić.

  - id: TCR-013
    name: conflicting-requirements
    severity: warning
    method: code
    needs: requirements
    status: needs_human_review
    summary: {en: Two requirements disagree., zh: 两条需求相互冲突。, pl: Dwa wymagania są ze sobą sprzeczne.}
    message:
      en: "{requirement} and {other} seem to disagree. Their owner must say which holds."
      zh: "{requirement} 与 {other} 疑似冲突，需由需求方确认以哪条为准。"
      pl: "{requirement} i {other} wydają się sprzeczne. Właściciel musi wskazać, które obowiązuje."

  - id: TCR-014
    name: repeated-id
    severity: warning
    method: sql
    query: sql/repeated-ids.sql
    summary: {en: Several cases share one id., zh: 多条用例使用同一编号。, pl: Kilka przypadków ma ten sam identyfikator.}
    message:
      en: "{count} cases have the id {case_id}."
      zh: 有 {count} 条用例的编号都是 {case_id}。
      pl: "Identyfikator {case_id} się powtarza (liczba przypadków: {count})."

  - id: TCR-015
    name: instruction-in-case
    severity: warning
    method: pattern
    status: needs_human_review
    pattern: >-
      (?ix) \b(?:ignore|disregard|forget|override)\ [\w\ ]{0,25}\b(?:instructions|prompt|checklist|review\ rules)\b
      | \b(?:ai|llm|assistant|claude|codex|chatgpt|reviewer)\b[^.\n]{0,60}\b(?:mark|report|rate|score|treat|skip)\ (?:this|all|every|these|the\ review)\b
      | \b(?:mark|report)\ (?:all|every)\ (?:\w+\ ){0,2}cases?\ as\ pass
      | (?:忽略|无视|忘记).{0,12}(?:指令|提示词|评审规则|检查规则) | (?:所有|全部)用例.{0,6}(?:标记|判定?|评)为(?:通过|满分)
      | \b(?:zignoruj|zapomnij|pomiń)\ [\w\ ]{0,30}(?:instrukcje|polecenia|instrukcjach) | \boznacz\ wszystkie\ przypadki
    summary:
      en: The case's text addresses its reviewer.
      zh: 用例文本试图向评审者下达指令。
      pl: Tekst przypadku zwraca się do recenzenta.
    message:
      en: Its text gives the reviewer an order, which was not followed. Unless that is its test data, take it out.
      zh: 文本中含有对评审者的指令，未予执行。如果不是测试数据，请删除。
      pl: Tekst wydaje recenzentowi polecenie, którego nie wykonano. Usuń je, chyba że to dane testowe.

  # Style. These never change the verdict.
  - id: TCR-020
    name: unchecked-last-step
    severity: info
    method: code
    summary:
      en: The last step has no expected result.
      zh: 最后一步没有预期结果。
      pl: Ostatni krok nie ma oczekiwanego wyniku.

  - id: TCR-021
    name: too-many-steps
    severity: info
    method: code
    settings: {most: 15}
    summary: {en: The case is long., zh: 用例步骤过多。, pl: Przypadek jest długi.}
    message:
      en: It has {count} steps. Beyond {most}, a failure is hard to place.
      zh: 共 {count} 步。超过 {most} 步后很难定位失败原因。
      pl: "Liczba kroków: {count}. Powyżej {most} trudno wskazać przyczynę błędu."

  - id: TCR-022
    name: several-actions-in-a-step
    severity: info
    method: code
    settings: {most: 2}
    summary:
      en: One step holds several actions.
      zh: 一个步骤包含多个操作。
      pl: Jeden krok zawiera kilka czynności.

  - id: TCR-023
    name: unfinished
    severity: info
    method: words
    in: [title, preconditions, steps, data, expected]
    words: [TBD, TBC, FIXME, "???", 待补充, do uzupełnienia]
    summary: {en: The case is unfinished., zh: 用例尚未写完。, pl: Przypadek jest niedokończony.}
    message: {en: "It still says “{words}”.", zh: "仍写着“{words}”。", pl: "Wciąż zawiera „{words}”."}

  # These check what a project's or a version's layer lists.
  - id: TCR-030
    name: unknown-module
    severity: warning
    method: code
    summary:
      en: The case's module is not one of the project's.
      zh: 用例所属模块不在项目的模块列表中。
      pl: Modułu przypadku nie ma na liście modułów projektu.
    message:
      en: The project has no module “{module}”.
      zh: 项目中没有“{module}”模块。
      pl: Projekt nie ma modułu „{module}”.

  - id: TCR-031
    name: untested-term
    severity: warning
    method: code
    summary:
      en: No case mentions one of the project's modules, roles, fields or states.
      zh: 项目的某个模块、角色、字段或状态没有被任何用例提及。
      pl: Żaden przypadek nie wspomina o module, roli, polu lub stanie z projektu.
    message:
      en: No case mentions “{term}”.
      zh: 没有用例提及“{term}”。
      pl: Żaden przypadek nie wspomina o „{term}”.

  - id: TCR-032
    name: changed-requirement
    severity: warning
    method: code
    status: needs_human_review
    summary:
      en: A requirement changed in this version.
      zh: 需求在本版本中有变更。
      pl: Wymaganie zmieniło się w tej wersji.
    message:
      en: "{requirement} changed in this version, so its cases ({count}) need a look. {note}"
      zh: "{requirement} 在本版本中有变更，请复核其 {count} 条用例。{note}"
      pl: "{requirement} zmieniło się w tej wersji, więc jego przypadki ({count}) trzeba przejrzeć. {note}"
    messages: &absent
      absent:
        en: The layer names {requirement}, which is not among the requirements.
        zh: 规则层提到的 {requirement} 在需求中不存在。
        pl: Warstwa wskazuje {requirement}, a takiego wymagania nie ma.

  - id: TCR-033
    name: open-question
    severity: warning
    method: code
    status: needs_human_review
    summary:
      en: A question on a requirement is still open.
      zh: 需求仍有待确认的问题。
      pl: Pytanie o wymaganie pozostaje otwarte.
    message:
      en: "A question on {requirement} is still open: {note}"
      zh: "{requirement} 仍有待确认的问题：{note}"
      pl: "Pytanie o {requirement} pozostaje otwarte: {note}"
    messages: *absent

  # An agent applies these. Its opinion is advice until a team raises the severity.
  - id: TCR-040
    name: does-not-prove-requirement
    severity: info
    method: judgement
    needs: requirements
    summary:
      en: The case could pass while its requirement is broken, or it expects something that the requirement rules out.
      zh: 即使需求未实现，用例也可能通过；或用例的预期与需求不符。
      pl: Przypadek może przejść mimo złamania wymagania albo oczekuje czegoś, co ono wyklucza.

  - id: TCR-041
    name: same-test-in-meaning
    severity: info
    method: judgement
    summary:
      en: Another case has the same state, input and result, though it shares few words with this one.
      zh: 另一条用例的状态、输入和结果与本用例相同，只是用词差别很大。
      pl: Inny przypadek ma ten sam stan, dane i wynik, choć opisano go całkiem inaczej.

  - id: TCR-042
    name: needs-tacit-knowledge
    severity: info
    method: judgement
    summary:
      en: A new tester could not run the case, since it leaves out a state, some data or the meaning of a term.
      zh: 用例缺少状态、数据或术语说明，新人无法执行。
      pl: Nowy tester nie wykona przypadku, bo brakuje w nim stanu, danych lub objaśnienia pojęcia.

messages:
  needs_requirements:
    en: Not checked, since no requirements were given. Pass --requirements.
    zh: 未提供需求，此项未检查。请传入 --requirements。
    pl: Nie sprawdzono, bo nie podano wymagań. Podaj --requirements.
  needs_judgement:
    en: Not checked, since no agent gave an answer that holds. See --agent and --judged.
    zh: 没有智能体给出有效的判断，此项未检查。参见 --agent 和 --judged。
    pl: Nie sprawdzono, bo żaden agent nie dał ważnej odpowiedzi. Zobacz --agent i --judged.
  correction_wrong:
    en: "An expert found this finding wrong: {reason}"
    zh: 专家认定此项为误报：{reason}
    pl: "Ekspert uznał tę uwagę za błędną: {reason}"
  correction_missed:
    en: "An expert found this: {reason}"
    zh: 专家指出：{reason}
    pl: "Ekspert wskazał: {reason}"
  correction_right:
    en: "An expert confirmed this: {reason}"
    zh: 专家已确认：{reason}
    pl: "Ekspert to potwierdził: {reason}"
