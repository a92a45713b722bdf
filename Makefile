export PATH := $(CURDIR)/.venv/bin:$(PATH)
PYTEST := pytest -n auto --dist worksteal $(PYTEST_FLAGS)

.PHONY: bench test test-full lint reference arm-counts host provider setup-bench setup-test setup-provider

bench: setup-bench
	@.venv/bin/fourqbench run quick --out results/quick

test: lint
	$(PYTEST)

# Long tests that have passed on the same sources and tools are left out, so it resumes.
test-full: lint
	$(PYTEST) -m 'full or not full' --resume

lint: setup-test
	ci/lint

# Counts the instructions of the back ends for Arm's application cores.
arm-counts: setup-test
	PYTHONPATH=tests:lib/fourq/tools .venv/bin/python -m arm.counts

# Measures the committed run again, and rewrites the figures and the picture in the docs.
reference: setup-test arm-counts
	.venv/bin/fourqbench run reference --out results/reference
	.venv/bin/python ci/figures.py
	.venv/bin/python ci/screenshot.py results/reference docs/report.png

# The same for the host's figures, beside Cloudflare's CIRCL. It needs Go and an idle machine.
host: setup-test
	.venv/bin/fourqbench run host --out results/host
	cd ci/circl && go run . >../../results/host/circl.new
	mv results/host/circl.new results/host/circl.txt
	.venv/bin/python ci/figures.py

# The OpenSSL provider, as build/openssl/fourq.so. It needs no Python.
provider: setup-provider
	@$(MAKE) --silent -C lib/fourq-openssl
	@echo "The provider is build/openssl/fourq.so. docs/openssl.md shows how to load it."

setup-bench setup-test setup-provider:
	@ci/setup $(@:setup-%=%)
