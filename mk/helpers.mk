# The two programs that touch an owner's files. Picture libraries are linked into vitrine-decode alone.
HELPERS := $(BUILD)/vitrine-read $(BUILD)/vitrine-decode
HELPER_OBJECTS := $(BUILD)/files/helpers
PICTURE_LIBRARIES := vips gmodule-2.0 libheif librsvg-2.0 libxml-2.0 lcms2
VIPS_CPPFLAGS := $(call library_cflags,$(PICTURE_LIBRARIES) poppler-glib) \
	-DVIPS_LIBRARY_FOLDER='"$(shell $(PKG_CONFIG) --silence-errors --variable=libdir vips)"'

all: $(HELPERS) $(HELPERS:$(BUILD)/%=$(BUILD)/tests/lib/vitrine/%)

$(BUILD)/vitrine-read: $(addprefix $(HELPER_OBJECTS)/,read_main.o list.o walk.o helper.o) \
	$(BUILD)/core.a
$(BUILD)/vitrine-read: HELPER_LIBRARIES := glib-2.0
$(BUILD)/vitrine-decode: $(addprefix $(HELPER_OBJECTS)/,decode_main.o decode.o backdrop.o helper.o \
	no_memory.o picture_loader.o vips_loader.o heif_loader.o svg_loader.o svg_audit.o svg_pictures.o \
	code_points.o pdf_audit.o backing.o margins.o) $(CORE)
$(BUILD)/vitrine-decode: HELPER_LIBRARIES := $(PICTURE_LIBRARIES) pangocairo pangoft2 fontconfig
$(HELPER_OBJECTS)/%.o: OUR_CPPFLAGS += $(VIPS_CPPFLAGS)

# Under an emulator a program can't start a foreign one by itself, so a script stands in for it.
$(HELPERS):
	$(call say,LINK) $(LINK) -o $@ $^ $(call library_libs,$(HELPER_LIBRARIES)) -lm
ifdef TEST_RUNNER
	@mv $@ $@.foreign
	@printf '#!/bin/sh\nexec %s %s "$$@"\n' '$(TEST_RUNNER)' '$(abspath $@).foreign' >$@
	@chmod +x $@
endif

# Test programs find them as an installed program does, in ../lib/vitrine.
$(BUILD)/tests/lib/vitrine/%: | $(BUILD)/%
	$(call say,LN) ln -sf ../../../$(@F) $@

# These tests make their own pictures.
VIPS_TESTS := $(BUILD)/tests/unit/test_picture_files $(BUILD)/tests/unit/test_svg_files
$(VIPS_TESTS:=.o) $(BUILD)/tests/support/picture_files.o: OUR_CPPFLAGS += $(VIPS_CPPFLAGS)
$(VIPS_TESTS): OUR_LIBS += $(call library_libs,$(PICTURE_LIBRARIES))

# The only part that runs as root.
MOUNTER := $(BUILD)/vitrine-usb
all: $(MOUNTER)
$(MOUNTER): $(patsubst %.c,$(BUILD)/%.o,$(wildcard app/usb/mounter/*.c))
	$(call say,LINK) $(LINK) -o $@ $^ $(call library_libs,glib-2.0 libudev)
