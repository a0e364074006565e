-- The cases that name one requirement.
-- version: 1.0.0
SELECT position, case_id, title, path, sheet, row_number
FROM truegreen_cases
WHERE project_id = :project_id
  AND version = :version
  AND position IN (
      SELECT l.position
      FROM truegreen_links AS l
      WHERE l.project_id = :project_id AND l.version = :version AND l.requirement_id = :requirement_id
  )
ORDER BY position
