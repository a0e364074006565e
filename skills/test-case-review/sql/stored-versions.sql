-- The versions that were imported, of one project or of all.
-- version: 1.0.0
SELECT project_id, version, case_count, requirement_count, imported_at
FROM truegreen_suites
WHERE project_id = COALESCE(:project_id, project_id)
ORDER BY project_id, imported_at, version
