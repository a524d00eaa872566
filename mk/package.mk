DEB_ARCH ?= $(shell dpkg --print-architecture)
deb_file = $(abspath $(BUILD))/$1_$(VERSION)_$(DEB_ARCH).deb
SUDO = $(if $(filter 0,$(shell id -u)),,sudo)

.PHONY: deb install-deb lint-deb
deb: ## Build the Debian packages into build/; installs what that needs
	@scripts/install-packages sign build man deb
	@scripts/build-deb $(BUILD)

install-deb: ## Build only the sign's package and install it, keeping an edited config
	@scripts/install-packages sign man deb
	@scripts/build-deb $(BUILD) --build-profiles=pkg.vitrine.nopreview
	$(SUDO) apt-get install --yes --reinstall -o DPkg::Lock::Timeout=300 \
		-o Dpkg::Options::=--force-confold "$(call deb_file,vitrine)"

lint-deb: ## Check the packages in build/ with lintian
	@scripts/install-packages lintian
	lintian --pedantic --fail-on error,warning,pedantic \
		"$(call deb_file,vitrine)" "$(call deb_file,vitrine-preview)"

# These work on the last commit, in a throwaway chroot.
.PHONY: test-debian-12 test-debian-13 deb-arm64 test-arm64
test-debian-12: ## Build, test and install on a bare Debian 12
	@scripts/in-debian bookworm tests/package/release

test-debian-13: ## The same on Debian 13, with -Werror and lint too
	@scripts/in-debian trixie tests/package/release

deb-arm64: ## Cross-build the packages for Raspberry Pi OS (Debian 13) into build/
	@mkdir -p $(BUILD)
	@scripts/in-debian trixie 'scripts/arm64 deb' $(BUILD)

test-arm64: ## Run the unit and render tests for arm64, under emulation
	@scripts/in-debian trixie 'scripts/arm64 test'

PACKAGE_TESTS := $(patsubst %.c,$(BUILD)/%,$(wildcard tests/package/test_*.c))
PACKAGE_GUEST := $(abspath $(BUILD))/guest/package

.PHONY: test-package test-built-package
test-package: deb ## Install, boot, upgrade and purge the package in a fresh QEMU guest
	@$(MAKE) lint-deb test-built-package

test-built-package: $(PACKAGE_TESTS)
	@scripts/install-packages system package-test
	@install -Dt "$(PACKAGE_GUEST)/host" $^ tests/package/set-up
	@tests/package/make-files "$(PACKAGE_GUEST)/host" "$(call deb_file,vitrine)"
	@GUEST_DIR="$(PACKAGE_GUEST)" tests/package/run
