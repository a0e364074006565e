"""All scenarios. To add one, put it in the list of the module that it belongs to."""

from tests.diagnosis.scenarios import (
    elements,
    everyday,
    locators,
    machine,
    network,
    pages,
    services,
    suite,
    timing,
    values,
)

SCENARIOS = [
    scenario
    for module in (machine, network, pages, locators, elements, values, timing, suite, everyday, services)
    for scenario in module.SCENARIOS
]
