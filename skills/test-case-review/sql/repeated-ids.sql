-- Cases whose id another case of the same file and sheet has too.
-- version: 1.0.0
SELECT position, case_id, path, sheet, row_number, count
FROM (
    SELECT position, case_id, path, sheet, row_number,
           COUNT(*) OVER (PARTITION BY path, sheet, case_id) AS count
    FROM truegreen_cases
    WHERE project_id = :project_id AND version = :version AND has_own_id
) AS counted
WHERE count > 1
ORDER BY position
