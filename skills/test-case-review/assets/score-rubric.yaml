format: 1
version: 1.0.0
checklist_version: 1.0.0

# A case earns a dimension's weight when none of its rules fails. One that was not checked is left out of the sum.
dimensions:
  - {name: executable, weight: 25, rules: [TCR-001, TCR-004]}
  - {name: verifiable, weight: 30, rules: [TCR-002, TCR-003]}
  - {name: correct, weight: 20, rules: [TCR-007]}
  - {name: traceable, weight: 15, rules: [TCR-006, TCR-014]}
  - {name: unique, weight: 10, rules: [TCR-005]}

# In the suite's score, the share of covered requirements counts this much. The rest is the cases' mean.
coverage_weight: 30

# A case that fails one of these covers no requirement.
proves_nothing: [TCR-001, TCR-002, TCR-003, TCR-007]

# The most that a case, and the suite, can score once the rule has failed.
vetoes:
  - {rule: TCR-001, case_score: 0}
  - {rule: TCR-002, case_score: 0}
  - {rule: TCR-007, case_score: 0, suite_score: 79}
  - {rule: TCR-008, case_score: 0, suite_score: 59}

no_score:
  # A case has none while one of these is unknown for it, or waits for a person.
  - when: open
    rules: [TCR-002, TCR-007, TCR-012]
  - when: no-requirements
    message:
      en: No requirements were given, so neither coverage nor correctness is known.
      zh: 未提供需求，无法判断覆盖情况和正确性。
      pl: Nie podano wymagań, więc nie są znane ani pokrycie, ani poprawność.
  - when: no-references
    message:
      en: Some cases have no place for a reference, so coverage is not known.
      zh: 部分用例没有填写关联需求的位置，无法判断覆盖情况。
      pl: Część przypadków nie ma miejsca na odwołanie do wymagania, więc pokrycie nie jest znane.
  - when: too-few-scored
    below: 50
    message:
      en: Too few cases have a score.
      zh: 有评分的用例太少。
      pl: Zbyt mało przypadków ma ocenę.
