# libFuzzer needs clang, and the whole program built for it, so this gets a build folder of its own.
FUZZERS := $(patsubst %.c,$(BUILD)/%,$(wildcard tests/fuzz/fuzz_*.c))
FUZZ_SECONDS ?= 60

.PHONY: fuzz run-fuzzers
fuzz: ## Fuzz each of our parsers for FUZZ_SECONDS
	@scripts/install-packages fuzz
	@$(MAKE) BUILD=$(BUILD)/fuzz CC=clang CFLAGS='-O1 -g -fsanitize=fuzzer-no-link $(SANITIZERS)' \
		run-fuzzers

$(FUZZERS): %: %.o $(BUILD)/test-support.a $(CORE)
	$(call say,LINK) $(LINK) -fsanitize=fuzzer -o $@ $^ $(call library_libs,cmocka) $(OUR_LIBS)

# What each has learnt stays beside it for the next run, and so does an input that broke it.
run-fuzzers: $(FUZZERS:=.run)
$(BUILD)/tests/fuzz/fuzz_%.run: $(BUILD)/tests/fuzz/fuzz_%
	@mkdir -p $<.corpus
	@G_DEBUG=fatal-warnings G_SLICE=always-malloc \
		LSAN_OPTIONS=suppressions=tests/sanitizers/lsan.supp:print_suppressions=0 \
		$< -max_total_time=$(FUZZ_SECONDS) -max_len=2048 -timeout=10 -artifact_prefix=$<. \
		-dict=tests/fuzz/words.dict $<.corpus tests/fuzz/seeds >$<.log 2>&1 || \
		{ tail -n 60 $<.log; false; }
	@echo "$*: $$(grep '^Done' $<.log)"
