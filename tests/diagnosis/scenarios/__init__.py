"""All scenarios. To add one, put it in the list of the module that it belongs to."""

from tests.diagnosis.scenarios import (
    api,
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

_MODULES = (machine, network, pages, locators, elements, values, timing, suite, everyday, services, api)
SCENARIOS = [scenario for module in _MODULES for scenario in module.SCENARIOS]
