import pytest

from truegreen.core.config import parse_config
from truegreen.core.errors import InputError


@pytest.mark.parametrize(
    ("wrong", "place"),
    [
        ("{ success = 42 }", '`api.operations."POST /orders".success`'),
        ('{ after = ["GET /cart", 1] }', '`api.operations."POST /orders".after[1]`'),
        ("{ sucess = 200 }", '`sucess` - at `api.operations."POST /orders"`'),
        ("true", '`api.operations."POST /orders"`'),
    ],
)
def test_a_wrong_setting_of_an_operation_names_its_key(wrong, place):
    with pytest.raises(InputError) as raised:
        parse_config(f'[api.operations]\n"GET /cart" = {{ skip = true }}\n"POST /orders" = {wrong}\n')
    assert place in str(raised.value)
