C_FILES := $(shell find $(FOLDERS) tests -name '*.[ch]' | sort)
SHELL_SCRIPTS := $(shell grep -srlE '^\#!.*\b(ba)?sh$$' .ci scripts tests $(wildcard debian))
TIDY_STAMPS := $(patsubst %.c,$(BUILD)/tidy/%.ok,$(filter %.c,$(C_FILES)))
# Every library that any part uses.
TIDY_FLAGS = $(OUR_CPPFLAGS) $(TEST_CPPFLAGS) $(WARNINGS) $(VIPS_CPPFLAGS) $(call library_cflags,sdl2)

.PHONY: lint format
lint: $(TIDY_STAMPS) ## Check the C, the scripts and the shaders
	@clang-format --dry-run --Werror $(C_FILES)
	shellcheck $(SHELL_SCRIPTS)
	for shader in $(SHADERS); do glslangValidator --quiet $$shader || exit; done

$(BUILD)/tidy/%.ok: %.c .clang-tidy $(filter %.h,$(C_FILES)) | $(EMBEDDED)
	$(call say,TIDY) clang-tidy --quiet $< -- $(TIDY_FLAGS) >$@.log 2>&1 || { cat $@.log; false; }
	@touch $@

format: ## Lay the C out as lint wants it
	@clang-format -i $(C_FILES)
