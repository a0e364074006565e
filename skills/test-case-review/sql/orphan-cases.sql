-- Cases that name no requirement, and references that lead to none.
-- version: 1.0.0
SELECT
    c.position,
    c.case_id,
    c.title,
    c.path,
    c.sheet,
    c.row_number,
    CASE
        WHEN l.position IS NOT NULL THEN 'unknown_reference'
        WHEN c.can_refer THEN 'no_reference'
        ELSE 'no_reference_column'
    END AS reason,
    l.reference
FROM truegreen_cases AS c
JOIN truegreen_suites AS s USING (project_id, version)
LEFT JOIN truegreen_links AS l USING (project_id, version, position)
WHERE c.project_id = :project_id
  AND c.version = :version
  -- Without requirements, nobody can tell whether a reference leads anywhere.
  AND (l.position IS NULL OR (l.requirement_id IS NULL AND s.has_requirements))
ORDER BY c.position, l.number
