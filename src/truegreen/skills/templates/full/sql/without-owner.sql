SELECT id FROM items WHERE trim(coalesce(owner, '')) IN ('', :nobody)
