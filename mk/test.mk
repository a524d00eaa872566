TEST_LIBRARIES := cmocka zbar
TEST_CPPFLAGS := -DBUILD_DIR='"$(abspath $(BUILD))"' -DSOURCE_DIR='"$(CURDIR)"' \
	$(call library_cflags,$(TEST_LIBRARIES))
TESTS := $(patsubst %.c,$(BUILD)/%,$(wildcard tests/unit/test_*.c tests/render/test_*.c))
TEST_SUPPORT := $(BUILD)/test-support.a
SANITIZERS := -fsanitize=address,undefined -fno-sanitize-recover=all -fno-omit-frame-pointer

$(BUILD)/tests/%.o: OUR_CPPFLAGS += $(TEST_CPPFLAGS)

$(TEST_SUPPORT): $(patsubst %.c,$(BUILD)/%.o,$(wildcard tests/support/*.c tests/oracles/*.c))
	$(call say,AR) rm -f $@; $(AR) rcsT $@ $^

$(TESTS): %: %.o $(TEST_SUPPORT) $(CORE)
	$(call say,LINK) $(LINK) -o $@ $^ $(call library_libs,$(TEST_LIBRARIES)) $(OUR_LIBS)

.PHONY: test test-sanitized
test: all $(TESTS) ## Run the unit and render tests: no display, no privileges
	@scripts/run-tests $(TESTS)

test-sanitized: ## The same under ASan and UBSan
	@$(MAKE) BUILD=$(BUILD)/sanitized CFLAGS='-O1 -g $(SANITIZERS)' test

# These stand between the product and some of its calls.
$(BUILD)/tests/render/test_loading: OUR_LIBS += \
	-Wl,--wrap=lake_paint,--wrap=glTexStorage2D,--wrap=glShaderSource
$(BUILD)/tests/unit/test_daemon: OUR_LIBS += -Wl,--wrap=udev_nodes_list
$(BUILD)/tests/unit/test_watchdog: OUR_LIBS += -Wl,--wrap=screen_is_stalled,--wrap=sd_notify
