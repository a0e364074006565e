# Each target sets up what it needs. Without uv on PATH, a private copy goes into .tools/.
UV := $(or $(shell command -v uv),.tools/bin/uv)
RUN := $(UV) run --locked
RUNNER := tests/diagnosis/runner
API_RUNNER := tests/api/runner
TOOLS := tests/tools
OFFERS := examples/skills/offer-preparation
INVOICES := examples/skills/invoice-collection
EXAMPLES := .tools/examples

.PHONY: demo story test test-slow test-examples lint format generated benchmark

demo: | $(UV)
	@$(RUN) --quiet python -m compileall -q src
	@$(RUN) --quiet truegreen demo

story: | $(UV)
	@scripts/install-browser.sh $(RUN)
	@$(RUN) --quiet scripts/story.sh

test: | $(UV)
	$(RUN) python -m compileall -q src
	$(RUN) pytest -m "not slow"

test-slow: $(RUNNER)/node_modules $(API_RUNNER)/node_modules $(TOOLS)/node_modules | $(UV)
	scripts/install-browser.sh $(RUN)
	scripts/install-services.sh
	$(RUN) python -m compileall -q src
	$(RUN) pytest -m slow

# Without bytecode, since it would land in the skills' folders.
test-examples: $(EXAMPLES)/installed
	scripts/install-debian.sh dovecot-imapd rclone fonts-dejavu-core openssl
	$(EXAMPLES)/bin/python -B -m pytest $(OFFERS)/tests
	$(EXAMPLES)/bin/python -B -m pytest $(INVOICES)/tests

lint: $(EXAMPLES)/installed | $(UV)
	$(RUN) ruff check
	$(RUN) ruff format --check
	$(RUN) mypy
	$(RUN) mypy --python-executable $(EXAMPLES)/bin/python $(OFFERS)/scripts $(INVOICES)/scripts
	$(RUN) lint-imports

format: | $(UV)
	$(RUN) ruff check --fix
	$(RUN) ruff format

generated: | $(UV)
	$(RUN) python scripts/write_schemas.py
	$(RUN) python scripts/write_reference.py

benchmark: $(API_RUNNER)/node_modules $(EXAMPLES)/installed | $(UV)
	scripts/install-browser.sh $(RUN)
	$(RUN) python benchmarks/diagnosis/record.py --missing
	$(RUN) python benchmarks/diagnosis/score.py
	$(RUN) python benchmarks/diagnosis/repair.py
	$(RUN) python benchmarks/diagnosis/speed.py
	$(RUN) python benchmarks/guard/measure.py --rivals
	$(RUN) python benchmarks/guard/timing.py
	$(RUN) python benchmarks/history/scale.py
	$(RUN) python benchmarks/skills/wording.py
	$(RUN) python benchmarks/skills/harm.py
	$(RUN) python benchmarks/skills/token_cost.py
	$(RUN) python benchmarks/review/rules_found.py --set 8
	$(RUN) python benchmarks/review/defects_found.py --set 8
	$(RUN) python benchmarks/review/growth.py
	scripts/install-services.sh
	$(RUN) python benchmarks/api/suites.py
	$(RUN) python benchmarks/api/faults_caught.py
	$(RUN) python benchmarks/api/peers.py
	$(RUN) python benchmarks/webapp/page_cost.py
	scripts/install-debian.sh dovecot-imapd rclone fonts-dejavu-core openssl
	$(EXAMPLES)/bin/python -B $(INVOICES)/tests/scoring.py

# The example skills get only what they declare, and nothing of truegreen's.
$(EXAMPLES)/installed: $(INVOICES)/scripts/invoices.py $(INVOICES)/tests/requirements.txt | $(UV)
	$(UV) venv --quiet --clear $(EXAMPLES)
	$(UV) pip install --quiet --python $(EXAMPLES) $(addprefix -r ,$^) types-lxml types-openpyxl
	touch $@

%/node_modules: %/package-lock.json
	cd $* && npm ci --no-audit --no-fund
	touch $@

.tools/bin/uv:
	python3 -m venv .tools
	.tools/bin/pip install --quiet --disable-pip-version-check uv
