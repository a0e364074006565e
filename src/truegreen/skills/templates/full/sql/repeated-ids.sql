SELECT id FROM items GROUP BY id HAVING count(*) > 1
