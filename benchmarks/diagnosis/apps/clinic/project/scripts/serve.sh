#!/bin/sh
# Start the site on a fresh database. Debug pages print the environment, so pass only what is needed.
set -e
rm -f clinic.sqlite3
.venv/bin/python manage.py migrate --verbosity 0
exec env -i CLINIC_DEBUG=1 RECEPTION_PASSWORD="$RECEPTION_PASSWORD" \
  .venv/bin/python manage.py runserver --noreload 127.0.0.1:4440
