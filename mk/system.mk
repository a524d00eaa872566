# Tests of the installed service, in a QEMU guest. tests/system/guest/launch says how to use one by
# hand. PROGRAMS and ONLY narrow a run: make test-system PROGRAMS=test_input ONLY='*mouse*'
export GUEST_DIR := $(abspath $(BUILD))/guest
SYSTEM_BUILD := $(BUILD)/tests/system
SYSTEM_PROGRAMS := $(patsubst %.c,$(BUILD)/%,$(wildcard tests/system/test_*.c))
SYSTEM_SUPPORT := $(patsubst %.c,$(BUILD)/%.o,$(wildcard tests/system/support/*.c))
# The one that cuts the power leaves the root read-only, so it goes last.
PROGRAMS ?= $(filter-out test_power,$(sort $(notdir $(SYSTEM_PROGRAMS)))) test_power

$(SYSTEM_BUILD)/%.o: OUR_CPPFLAGS += $(call library_cflags,libevdev)

$(SYSTEM_PROGRAMS): %: %.o $(SYSTEM_SUPPORT) $(CORE)
	$(call say,LINK) $(LINK) -o $@ $^ $(call library_libs,cmocka libevdev) $(OUR_LIBS)

$(SYSTEM_BUILD)/faults.so: tests/system/faults.c
	$(call say,CC) $(COMPILE) -fno-sanitize=all -shared -fPIC -o $@ $< $(call library_libs,libdrm)

.PHONY: guest-files test-system
guest-files: all $(SYSTEM_PROGRAMS) $(SYSTEM_BUILD)/faults.so
	@rm -rf "$(GUEST_DIR)"/host/stage "$(GUEST_DIR)"/host/tests "$(GUEST_DIR)"/host/failed-*
	@$(MAKE) -s install PREFIX=/usr DESTDIR="$(GUEST_DIR)/host/stage"
	@install -Dt "$(GUEST_DIR)/host/tests" $(filter-out all,$^) tests/system/guest/set-up

test-system: guest-files ## Test the installed service in a QEMU guest; installs what that needs
	@scripts/install-packages system
	@tests/system/run $(PROGRAMS)

.PHONY: test-pacing
test-pacing: ## Its pacing tests, on a newer kernel whose virtual display has a vblank
	@GUEST_KERNEL=trixie-backports $(MAKE) test-system PROGRAMS=test_pacing
