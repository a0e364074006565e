"""The headers and labels that teams use, for each part of a case.

Case, punctuation, plurals, diacritics and traditional characters do not count. Each part has three ranks:
words that can mean nothing else, ordinary words, and words that serve only where no better column exists.
"""

WORDS: dict[str, tuple[str, str, str]] = {
    "id": (
        """test case id, case id, tc id, test id, test case no, test case number, case no, case number,
        tc no, tc number, test no, test number, test case key, test key, case code, test case code,
        issue id, issue key, v2.id, tcid, 用例编号, 测试用例编号, 用例id, 测试用例id, 案例编号,
        测试案例编号, 用例标识, 用例标识符, 用例号, 用例序号, 测试编号, 测试id, 案例id, 个案编号,
        测试个案编号, 用例编码, id przypadku, id przypadku testowego, przypadek testowy id, id testu,
        nr przypadku, numer przypadku, nr przypadku testowego, numer przypadku testowego, nr testu,
        numer testu, identyfikator przypadku, identyfikator przypadku testowego, identyfikator testu,
        id tc, id pt, nr tc, nr pt, kod przypadku""",
        "id, key, identifier, external id, tc, 编号, 标识, 标识符, 编码, identyfikator, sygnatura, klucz",
        """no, nr, number, s no, sl no, sr no, serial no, serial number, sn, index, code, scenario id,
        test scenario id, 序号, 项次, lp, numer, kod, id scenariusza, scenariusz testowy id,
        nr scenariusza""",
    ),
    "title": (
        """title, test case title, case title, test title, test case name, case name, test name, tc name,
        tc title, test summary, test case summary, 用例标题, 测试用例标题, 用例名称, 测试用例名称, 用例名,
        案例名称, 测试案例名称, 案例标题, 个案名称, 测试标题, 测试名称, 标题, tytuł, tytuł testu,
        tytuł przypadku, tytuł przypadku testowego, nazwa przypadku, nazwa przypadku testowego,
        nazwa testu""",
        """name, summary, test case, case, 名称, 用例, 测试用例, 案例, 测试案例, 测试个案, 测试点, nazwa,
        przypadek, przypadek testowy, przypadki testowe""",
        """scenario, test scenario, scenario name, scenario title, test, test condition, test point, check,
        subject, what to test, 场景, 测试场景, 场景名称, 测试内容, 测试子项, 测试情境, 情境, 检查点,
        验证点, 检查项, 主题, scenariusz, scenariusz testowy, nazwa scenariusza, tytuł scenariusza, temat""",
    ),
    "steps": (
        """steps (step), test script (step-by-step) - step, step description, test step description,
        step action, step details, design step description, 步骤描述, 步骤说明, 步骤内容, opis kroku""",
        """step, test step, test case step, steps to reproduce, steps to execute, steps to perform,
        steps to follow, execution steps, reproduction steps, repro steps, action, test action,
        user action, procedure, test procedure, instructions, text description, what to do, how to test,
        步骤, 测试步骤, 操作步骤, 执行步骤, 用例步骤, 操作, 操作描述, 操作说明, 操作过程, 操作流程,
        测试过程, 测试流程, 测试操作, 输入及操作, 输入/动作, 动作, 重现步骤, 复现步骤, 测试程序, kroki,
        krok, kroki testowe, krok testowy, kroki testu, kroki do wykonania, kroki wykonania,
        kroki reprodukcji, opis kroków, kroki do odtworzenia, kroki postępowania, czynności, czynność,
        czynności testowe, akcja, akcje, działanie, działania, procedura, procedura testowa, przebieg,
        przebieg testu, sposób wykonania""",
        "when, operation, activity, step name, 测试方法, 过程, 流程, 步骤名称, instrukcja, co zrobić",
    ),
    "expected": (
        """steps (expected result), test script (step-by-step) - expected result,
        test step expected result, steps result, step expected, 步骤预期, 步骤预期结果,
        oczekiwany rezultat kroku, oczekiwany wynik kroku""",
        """expected, expected result, expected outcome, expected output, expected behavior,
        expected behaviour, expected response, expectation, exp result, result expected, desired result,
        pass criteria, what should happen, 预期, 预期结果, 期望, 期望结果, 期待结果, 预期输出, 期望输出,
        预计结果, 预测结果, 预想结果, 预期效果, 预期行为, 预期响应, oczekiwany rezultat, oczekiwany wynik,
        oczekiwane rezultaty, oczekiwane wyniki, oczekiwane zachowanie, oczekiwany efekt, oczekiwania,
        oczekiwane, oczekiwany, spodziewany rezultat, spodziewany wynik, spodziewane rezultaty,
        spodziewane wyniki, spodziewany efekt, rezultat oczekiwany, wynik oczekiwany""",
        """result, test result, outcome, output, then, verification, assertion, acceptance criteria,
        success criteria, system response, 结果, 测试结果, 输出, 输出结果, 验收标准, 通过标准, 通过准则,
        判定标准, 评价准则, 断言, rezultat, wynik, rezultaty, wyniki, wynik testu, rezultat testu, efekt,
        weryfikacja, kryteria akceptacji, kryterium zaliczenia, odpowiedź systemu, reakcja systemu""",
    ),
    "data": (
        "test script (step-by-step) - test data, steps data, step data, steps (additional info)",
        """test data, input, input data, test input, input values, 测试数据, 输入, 输入数据, 测试输入,
        数据, 测试资料, 输入资料, 输入值, dane testowe, dane wejściowe, dane, dane do testu,
        dane do testów""",
        "data, parameters, examples, request body, payload, 参数, 请求参数, 输入参数, 请求数据, parametry",
    ),
    "preconditions": (
        """precondition, prerequisite, precond, initial conditions, test preconditions, 前置条件, 预置条件,
        前提条件, 先决条件, 预设条件, 初始条件, 前置, 前提, warunki wstępne, warunek wstępny,
        warunki początkowe, warunek początkowy, wymagania wstępne, warunki wejściowe""",
        "setup, initial state, entry criteria, 执行条件, 测试条件, 准备条件, 前置步骤, stan początkowy",
        "given, assumptions, conditions, background, 条件, założenia, warunki",
    ),
    "description": (
        """description, test description, test case description, case description, tc description, 描述,
        用例描述, 测试用例描述, 测试描述, 用例说明, 案例描述, 场景描述, opis, opis testu, opis przypadku,
        opis przypadku testowego""",
        """objective, test objective, test case objective, purpose, test purpose, scenario description,
        test scenario description, 测试目的, 测试目标, 用例目的, 目的, 摘要, 概述, cel, cel testu,
        opis scenariusza""",
        "details, goal, mission, unstructured definition, 说明, 功能描述, 目标, 内容, szczegóły",
    ),
    "references": (
        """requirement id, req id, requirement no, requirement number, requirement key, requirement ref,
        requirement reference, rule id, story id, user story id, 需求编号, 需求id, 需求号, 需求标识,
        规则编号, 关联需求编号, 对应需求编号, id wymagania, id wymagań, nr wymagania, numer wymagania,
        identyfikator wymagania""",
        """requirement, req, reference, ref, related requirement, linked requirement, covered requirement,
        requirements covered, covers, coverage, coverage (issues), traceability, traces to, trace,
        verifies, traceability - requirements, user story, story, business rule, rule, 需求, 相关需求,
        关联需求, 对应需求, 覆盖需求, 需求追溯, 需求跟踪, 需求来源, 需求点, 相关研发需求, 相关软件需求,
        关联规则, 对应规则, 业务规则, 用户故事, wymaganie, wymagania, powiązane wymaganie,
        powiązane wymagania, pokrywane wymagania, odniesienie, odniesienia, odwołanie, referencje,
        referencja, pokrycie, historyjka, reguła, reguła biznesowa, historyjka użytkownika, powiązanie""",
        """linked issues, links, issue links, jira, jira id, jira key, ticket, spec, 测试需求, 追溯, 依据,
        规则, powiązania""",
    ),
    "module": (
        "section hierarchy, test repo, test repository path, folder, 所属模块",
        """module, module name, section, suite, test suite, feature, component, area, functionality, 模块,
        模块名称, 功能模块, 测试模块, 一级模块, 二级模块, 三级模块, 子模块, 模组, 功能模组, 所属分组,
        用例目录, sub module, sub feature, moduł, funkcjonalność, obszar, sekcja, komponent""",
        """category, group, page, screen, function, 功能, 功能点, 功能项, 测试项, 测试项目, 测试要点, 分类,
        页面, 目录, kategoria, grupa, funkcja""",
    ),
    "priority": (
        "priority, test priority, prio, 优先级, 用例等级, 用例级别, 优先顺序, 优先权, 优先级别, priorytet",
        "importance, 重要级别, 重要程度, 重要性, 级别, 等级, ważność",
        "severity, level",
    ),
    "tags": ("tag, label, keyword, 标签, 关键词, 关键字, tagi, etykiety, słowa kluczowe", "", ""),
    "type": (
        """type, test type, case type, test case type, template, steps type, automation, automation type,
        execution type, case edit type, issue type, work item type, 类型, 用例类型, 测试类型, 执行方式,
        编辑模式, typ, typ testu, rodzaj, rodzaj testu""",
        "",
        "",
    ),
    "step-number": (
        """step no, step number, step id, step index, step position, test step no, 步骤编号, 步骤序号,
        步骤号, nr kroku, numer kroku""",
        "",
        "",
    ),
    # All steps in one text, beside columns for single steps.
    "script": (
        """test script (plain text), test script (bdd), gherkin definition, gherkin, cucumber scenario,
        bdd scenario, bdd, test script""",
        "",
        "",
    ),
    "defect": (
        "bug id, bug no, defect id, defect no, 缺陷编号, 缺陷id, bug编号, id błędu, id defektu, nr błędu",
        "",
        "",
    ),
    # Known, so that they help to find the header and are never mistaken for a part.
    "other": (
        """actual, actual result, status, pass/fail, pass, fail, passed, failed, verdict, execution status,
        test status, comment, note, remark, author, owner, tester, created by, created on, executed by,
        date, assignee, version, environment, browser, attachment, screenshot, evidence, postcondition,
        estimate, reviewed by, project, project name, expected time, expected duration,
        section description, section depth, suite id, steps (shared step id), steps (references),
        precondition type, 实际结果, 实际情况, 实际输出, 实测结果, 执行结果, 是否通过, 通过, 结论,
        测试结论, 状态, 用例状态, 备注, 作者, 编写人, 创建人, 设计者, 维护人, 责任人, 测试人, 测试人员,
        执行人, 日期, 测试日期, 测试时间, 版本, 环境, 测试环境, 附件, 截图, 后置条件, 适用阶段, 项目名称,
        rzeczywisty rezultat, otrzymany wynik, udany/nieudany, zaliczony, komentarz, komentarze, uwagi,
        autor, wykonał, wersja, środowisko, środowisko testowe, załączniki, warunki końcowe,
        data wykonania, data utworzenia, projekt""",
        "",
        "",
    ),
}

# For a header that is none of the above. The first that occurs in it decides.
FRAGMENTS = (
    ("other", "actual|rzeczywist|otrzyman|aktualn|faktyczn|uzyskan|实际|实测|attachment|postcond|count$|数$"),
    ("expected", "expected|oczekiwan|spodziewan|预期|期望"),
    ("preconditions", "precondition|prerequisite|warunkiwstepne|前置条件|预置条件|前提条件"),
    ("references", "^(?:linked|related|covered)?requirement|^(?:关联|相关|对应|覆盖)的?需求|powiazan.*wymag"),
    ("steps", "^teststep|^stepto|^kroki|步骤"),
)

TRADITIONAL = str.maketrans(
    "編號測試標題識稱個項點場內檢驗證驟執說過動現複復預結輸計響應準則評價斷數據資參請條決設備關聯對蓋蹤來發軟規業務戶屬"
    "塊組級錄類頁優順權別簽籤鍵詞輯際況實論狀態註寫創維護責員時間環圖後適階為碼",
    "编号测试标题识称个项点场内检验证骤执说过动现复复预结输计响应准则评价断数据资参请条决设备关联对盖踪来发软规业务户属"
    "块组级录类页优顺权别签签键词辑际况实论状态注写创维护责员时间环图后适阶为码",
)
