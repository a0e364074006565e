-- Requirements that no case names.
-- version: 1.0.0
SELECT r.position, r.requirement_id, r.text, r.section, r.line
FROM truegreen_requirements AS r
WHERE r.project_id = :project_id
  AND r.version = :version
  AND NOT EXISTS (
      SELECT 1
      FROM truegreen_links AS l
      WHERE l.project_id = r.project_id AND l.version = r.version AND l.requirement_id = r.requirement_id
  )
ORDER BY r.position
