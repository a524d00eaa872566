# `make help` lists the targets.
VERSION := 0.2.0
PREFIX ?= /usr/local
BUILD ?= build
PKG_CONFIG ?= pkg-config
CFLAGS ?= -O2 -g

.DEFAULT_GOAL := all
.DELETE_ON_ERROR:
.SECONDARY:
MAKEFLAGS += --no-builtin-rules --no-print-directory

ifneq ($(and $(filter deps,$(MAKECMDGOALS)),$(filter-out deps,$(MAKECMDGOALS))),)
# pkg-config is asked while this file is read, so the other goals need a new make after `deps`.
LATER_GOALS := $(filter-out deps,$(MAKECMDGOALS))
.PHONY: later-goals $(LATER_GOALS)
$(LATER_GOALS): later-goals
	@:
later-goals: deps
	@$(MAKE) $(if $(filter -j%,$(MAKEFLAGS)),,-j$$(nproc)) $(LATER_GOALS)
else
SHARED_RULES := mk/build.mk mk/test.mk
include $(SHARED_RULES) $(filter-out $(SHARED_RULES),$(sort $(wildcard mk/*.mk)))
endif

.PHONY: deps help
deps: ## Install the packages that building and testing need
	@scripts/install-packages sign build

help: ## List the targets
	@sed -n 's/^\([a-z0-9-]*\):.*## /\1|/p' $(MAKEFILE_LIST) | awk -F'|' '{printf "%-16s %s\n", $$1, $$2}'
