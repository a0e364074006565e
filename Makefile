# Each target sets up what it needs. Without uv on PATH, a private copy goes into .tools/.
UV := $(or $(shell command -v uv),.tools/bin/uv)
RUN := $(UV) run --locked
RUNNER := tests/diagnosis/runner
API_RUNNER := tests/api/runner
TOOLS := tests/tools

.PHONY: demo story test lint format schemas benchmark

demo: | $(UV)
	@$(RUN) --quiet python -m compileall -q src
	@$(RUN) --quiet truegreen demo

story: | $(UV)
	@scripts/install-browser.sh $(RUN)
	@$(RUN) --quiet scripts/story.sh

test: $(RUNNER)/node_modules $(API_RUNNER)/node_modules $(TOOLS)/node_modules | $(UV)
	scripts/install-browser.sh $(RUN)
	scripts/install-services.sh
	$(RUN) python -m compileall -q src
	$(RUN) pytest

lint: | $(UV)
	$(RUN) ruff check
	$(RUN) ruff format --check
	$(RUN) mypy
	$(RUN) lint-imports

format: | $(UV)
	$(RUN) ruff check --fix
	$(RUN) ruff format

schemas: | $(UV)
	$(RUN) python scripts/write_schemas.py

benchmark: $(API_RUNNER)/node_modules | $(UV)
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

%/node_modules: %/package-lock.json
	cd $* && npm ci --no-audit --no-fund
	touch $@

.tools/bin/uv:
	python3 -m venv .tools
	.tools/bin/pip install --quiet --disable-pip-version-check uv
