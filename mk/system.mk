# Tests of the installed service, in a QEMU guest. tests/system/guest/launch says how to use one by
# hand. PROGRAMS and ONLY narrow a run: make test-system PROGRAMS=test_input ONLY='*mouse*'
export GUEST_DIR := $(abspath $(BUILD))/guest
SYSTEM_BUILD := $(BUILD)/tests/system
SYSTEM_PROGRAMS := $(patsubst %.c,$(BUILD)/%,$(wildcard tests/system/test_*.c))
SYSTEM_SUPPORT := $(patsubst %.c,$(BUILD)/%.o,$(wildcard tests/system/support/*.c))
# Those that set the clock or cut the power leave their guest the worse for it, so they go last.
LAST_PROGRAMS := test_control test_power
PROGRAMS ?= $(filter-out $(LAST_PROGRAMS) test_tv,$(sort $(notdir $(SYSTEM_PROGRAMS)))) $(LAST_PROGRAMS)

$(SYSTEM_PROGRAMS) $(PACKAGE_TESTS): %: %.o $(SYSTEM_SUPPORT) $(BUILD)/tests/support/usage.o \
		$(BUILD)/tests/support/hard_pictures.o $(CORE)
	$(call say,LINK) $(LINK) -o $@ $^ $(call library_libs,cmocka) $(OUR_LIBS)

$(SYSTEM_BUILD)/faults.so: tests/system/faults.c
	$(call say,CC) $(COMPILE) -fno-sanitize=all -shared -fPIC -o $@ $< $(call library_libs,libdrm)

.PHONY: guest-files test-install test-system
guest-files: all $(SYSTEM_PROGRAMS) $(SYSTEM_BUILD)/faults.so
	@rm -rf "$(GUEST_DIR)/host/stage" "$(GUEST_DIR)/host/tests"
	@$(MAKE) -s install PREFIX=/usr DESTDIR="$(GUEST_DIR)/host/stage"
	@install -Dt "$(GUEST_DIR)/host/tests" $(filter-out all,$^) tests/system/guest/set-up \
		tests/sanitizers/*.supp

INSTALL_TRIAL = $(GUEST_DIR)/install-trial
test-install: all
	@rm -rf "$(INSTALL_TRIAL)"
	@$(MAKE) -s install PREFIX=/opt/sign DESTDIR="$(INSTALL_TRIAL)"
	@echo '; edited' >"$(INSTALL_TRIAL)/etc/vitrine/vitrine.ini"
	@$(MAKE) -s install PREFIX=/opt/sign DESTDIR="$(INSTALL_TRIAL)"
	@grep -qx '; edited' "$(INSTALL_TRIAL)/etc/vitrine/vitrine.ini"
	@test "$$(grep -c ^Exec systemd/vitrine.service)" = "$$(grep -c /opt/sign/bin/ \
		"$(INSTALL_TRIAL)/opt/sign/lib/systemd/system/vitrine.service")"

test-system: guest-files test-install ## Test the installed service in a QEMU guest; installs what that needs
	@scripts/install-packages system
	@tests/system/run $(PROGRAMS)

.PHONY: test-new-kernel
test-new-kernel: ## Its tests that need a newer kernel: pacing on a vblank, and an emulated TV
	@GUEST_KERNEL=trixie-backports $(MAKE) test-system PROGRAMS='test_pacing test_tv'

TSAN_GLIB := $(BUILD)/tests/sanitizers/tsan_glib.o
TSAN_WRAPS = $(shell sed -n 's/^WRAP(\(.*\));/-Wl,--wrap=\1/p' tests/sanitizers/tsan_glib.c)
$(TSAN_GLIB): OUR_CFLAGS += -fPIC

# TSan runs without llvmpipe's threads: Mesa 22.3 can free a fence that one of them still has locked.
.PHONY: soak soak-once
soak: ## 10,000 card changes, 36,000 values and 100 hot-plugs: plain, under ASan and UBSan, and under TSan
	@$(MAKE) soak-once
	@$(MAKE) soak-once BUILD=$(BUILD)/sanitized CFLAGS='-O1 -g $(SANITIZERS)'
	@$(MAKE) $(TSAN_GLIB)
	@GUEST_MEMORY=2G LP_NUM_THREADS=0 $(MAKE) soak-once BUILD=$(BUILD)/threads CFLAGS='-O1 -g -fsanitize=thread' \
		LDFLAGS='$(TSAN_GLIB) $(TSAN_WRAPS)'

SOAK_CHANGES ?= 10000
SOAK_VALUES ?= 36000
SOAK_PLUGS ?= 100
# GLib 2.74's slice allocator can leak a cache for each thread that ends.
soak-once: all $(BUILD)/tests/render/test_soak $(BUILD)/tests/render/test_values
	@SOAK_CHANGES=$(SOAK_CHANGES) SOAK_VALUES=$(SOAK_VALUES) G_SLICE=always-malloc \
		TSAN_OPTIONS=suppressions=tests/sanitizers/tsan.supp \
		scripts/run-tests $(filter-out all,$^)
	@SOAK_PLUGS=$(SOAK_PLUGS) GUEST_TIMEOUT=3600 $(MAKE) test-system PROGRAMS=test_soak
