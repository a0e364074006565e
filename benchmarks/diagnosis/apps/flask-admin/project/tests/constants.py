USERNAME = "morgan"
PASSWORD = "correct-horse"

PRODUCTS_URL = "/admin/product/"
ORDERS_URL = "/admin/order/"

PRODUCT_COUNT = 25
ROWS_PER_PAGE = 10
STOCK_VALUE = "$9,895.00"

MSG_CREATED = "Record was successfully created."
MSG_SAVED = "Record was successfully saved."
MSG_DELETED = "Record was successfully deleted."
