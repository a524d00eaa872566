SOAK_RELOADS ?= 1000

.PHONY: soak soak-reloads
soak: soak-reloads
soak-reloads: ## 1,000 reloads of the service in the guest; part of the soak
	@SOAK_RELOADS=$(SOAK_RELOADS) GUEST_TIMEOUT=3600 \
		$(MAKE) test-system PROGRAMS=test_control ONLY='reloads_*'
