ORACLE_BENCH := $(BUILD)/tests/bench/oracles
PHOTO_MAKER := $(BUILD)/tests/bench/photo
PI_ESTIMATE := $(BUILD)/tests/pi/estimate

$(PI_ESTIMATE): OUR_LIBS += -Wl,--wrap=glDrawArrays,--wrap=glDrawElements
$(ORACLE_BENCH) $(PHOTO_MAKER) $(PI_ESTIMATE): %: %.o $(TEST_SUPPORT) $(CORE)
	$(call say,LINK) $(LINK) -o $@ $^ $(OUR_LIBS)

.PHONY: bench bench-start pi-estimate
bench: all $(ORACLE_BENCH) $(PHOTO_MAKER) ## Measure every case at three sizes, beside the literal shaders
	@$(BUILD)/vitrine bench && $(ORACLE_BENCH)
	@scripts/install-packages bench && $(PHOTO_MAKER) $(BUILD)/photo.jpg
	@bash -c 'TIMEFORMAT="vipsthumbnail on that photo: %U s of user and %S s of system time"; \
		time vipsthumbnail $(BUILD)/photo.jpg --size x886 --output thumbnail.v'
	@for size in 800x480 3840x2160; do echo; $(BUILD)/vitrine bench --size $$size || exit; done

bench-start: guest-files $(PHOTO_MAKER) ## Time the first picture beside mpv's, in a QEMU guest
	@scripts/install-packages system
	@tests/bench/first-picture $(PHOTO_MAKER)

pi-estimate: $(PI_ESTIMATE) ## Count instructions with the Pi's own compiler; builds Mesa once
	@tests/pi/with-v3d true
	@for pi in 4 5; do echo "Raspberry Pi $$pi"; \
		V3D_PI=$$pi V3D_DEBUG=perf tests/pi/with-v3d $< 2>$(BUILD)/pi$$pi.log && \
		LIBGL_ALWAYS_SOFTWARE=1 $< $(BUILD)/pi$$pi.log || exit; done
