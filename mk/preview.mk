# A program of its own, so that the sign doesn't link SDL.
all: $(PREVIEW)

$(BUILD)/platform/window.o: OUR_CPPFLAGS += $(call library_cflags,sdl2)

$(BUILD)/vitrine-preview: $(BUILD)/app/preview/main.o $(BUILD)/platform/window.o $(CORE)
	$(call say,LINK) $(LINK) -o $@ $^ $(call library_libs,sdl2) $(OUR_LIBS)

.PHONY: run
run: all ## Show the default playlist: on a free display, in a window, or else as a clip
	@scripts/run $(BUILD)

PREVIEW_TEST := $(BUILD)/tests/preview/test_preview

$(PREVIEW_TEST): %: %.o $(TEST_SUPPORT) $(CORE)
	$(call say,LINK) $(LINK) -o $@ $^ $(call library_libs,$(TEST_LIBRARIES) x11) $(OUR_LIBS)

.PHONY: test-preview
test-preview: all $(PREVIEW_TEST) ## Test the preview in a real window; installs what that needs
	@scripts/install-packages preview
	@xvfb-run -a -s '-screen 0 1400x900x24' scripts/run-tests $(PREVIEW_TEST)
