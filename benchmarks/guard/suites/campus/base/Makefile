PYTEST ?= python -m pytest
PYTEST_FLAGS = --tracing retain-on-failure

.PHONY: serve e2e e2e-student e2e-staff clean

serve:
	flask --app campus.app run --port 5050

# The sync and async APIs cannot share an event loop, so they run as two processes.
e2e: e2e-student e2e-staff

e2e-student:
	$(PYTEST) $(PYTEST_FLAGS) tests/student

e2e-staff:
	$(PYTEST) $(PYTEST_FLAGS) tests/staff

clean:
	-rm -r test-results
