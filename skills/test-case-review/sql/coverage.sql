-- Each requirement, and how many cases name it.
-- version: 1.0.0
SELECT r.position, r.requirement_id, r.text, r.section, COALESCE(named.cases, 0) AS cases
FROM truegreen_requirements AS r
LEFT JOIN (
    SELECT requirement_id, COUNT(DISTINCT position) AS cases
    FROM truegreen_links
    WHERE project_id = :project_id AND version = :version
    GROUP BY requirement_id
) AS named USING (requirement_id)
WHERE r.project_id = :project_id AND r.version = :version
ORDER BY r.position
