"""Whether SQL is one read-only query with named parameters."""

import pytest

from truegreen.bundle.queries import query_problems


@pytest.mark.parametrize(
    "sql",
    [
        "SELECT id FROM refunds WHERE shop = :shop;",
        "select id from refunds where shop = %(shop)s or shop = @shop or shop = $shop",
        "-- never DELETE here; why?\nWITH open AS (SELECT 1) SELECT * FROM open /* DROP */",
        "SELECT 'delete; ?', \"update\", updated_at, r.delete FROM refunds r WHERE note LIKE '%sale%'",
        "SELECT replace(note, 'a', 'b'), amount::text, '12:30' FROM refunds",
        "SELECT 1 FROM refunds WHERE data ? 'card' AND tags = '{a}'",
        "(SELECT 1) UNION (SELECT 2);\n-- done\n",
        "SELECT tags[1:2] FROM refunds",
    ],
)
def test_a_read_only_query_passes(sql):
    assert list(query_problems(sql)) == []


@pytest.mark.parametrize(
    ("sql", "words"),
    [
        ("-- nothing", "no query"),
        pytest.param("SELECT " + "1, " * 20_000, "longer than the limit", id="long"),
        ("DELETE FROM refunds", "starts with DELETE"),
        ("/* SELECT */ update refunds set a = 1", "starts with UPDATE"),
        ("PRAGMA writable_schema = 1", "starts with PRAGMA"),
        ("SELECT 1; DROP TABLE refunds", "starts with DROP"),
        ("SELECT 1; SELECT 2", "more than one statement"),
        ("WITH gone AS (DELETE FROM refunds RETURNING id) SELECT * FROM gone", "has DELETE"),
        ("SELECT * INTO copy FROM refunds", "has INTO"),
        ("SELECT * FROM refunds FOR UPDATE", "has UPDATE"),
        ("SELECT nextval('ids')", "calls nextval()"),
        ("SELECT 1 WHERE a = ?", "unnamed parameter ?"),
        ("SELECT 1 WHERE a = $1", "unnamed parameter $1"),
        ("SELECT 1 WHERE a = %s", "unnamed parameter %s"),
        ("SELECT 1 WHERE a = '%s'", "pastes '%s'"),
        ("SELECT 1 WHERE a = '${shop}'", "pastes ${shop}"),
        ("SELECT 1 WHERE a = {{ shop }}", "pastes {{ shop }}"),
    ],
)
def test_an_unsafe_query_is_named(sql, words):
    assert words in next(query_problems(sql))[0]
