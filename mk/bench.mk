ORACLE_BENCH := $(BUILD)/tests/bench/oracles
PI_ESTIMATE := $(BUILD)/tests/pi/estimate

$(PI_ESTIMATE): OUR_LIBS += -Wl,--wrap=glDrawArrays,--wrap=glDrawArraysInstanced,--wrap=glDrawElements
$(ORACLE_BENCH) $(PI_ESTIMATE): %: %.o $(TEST_SUPPORT) $(CORE)
	$(call say,LINK) $(LINK) -o $@ $^ $(OUR_LIBS)

.PHONY: bench pi-estimate
bench: all $(ORACLE_BENCH) ## Measure every case at three sizes, beside the literal shaders
	@$(BUILD)/vitrine bench && $(ORACLE_BENCH)
	@for size in 800x480 3840x2160; do echo; $(BUILD)/vitrine bench --size $$size || exit; done

pi-estimate: $(PI_ESTIMATE) ## Count instructions with the Pi's own compiler; builds Mesa once
	@tests/pi/with-v3d true
	@for pi in 4 5; do echo "Raspberry Pi $$pi"; \
		V3D_PI=$$pi V3D_DEBUG=perf tests/pi/with-v3d $< 2>$(BUILD)/pi$$pi.log && \
		LIBGL_ALWAYS_SOFTWARE=1 $< $(BUILD)/pi$$pi.log || exit; done
