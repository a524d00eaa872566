# libvips is linked into this module alone, which the program opens when it first needs a picture.
PICTURE_MODULE := $(BUILD)/vitrine-pictures.so
VIPS_CPPFLAGS := $(call library_cflags,vips)

all: $(PICTURE_MODULE) $(BUILD)/tests/lib/vitrine/vitrine-pictures.so

$(BUILD)/effects/picture/module/%.o: OUR_CPPFLAGS += $(VIPS_CPPFLAGS)
$(BUILD)/effects/picture/module/%.o: OUR_CFLAGS += -fPIC

$(PICTURE_MODULE): $(patsubst %.c,$(BUILD)/%.o,$(filter effects/picture/module/%,$(SOURCES)))
	$(call say,LINK) $(LINK) -shared -o $@ $^ $(call library_libs,vips cairo) -lm

# Test programs find it as an installed program does, in ../lib/vitrine.
$(BUILD)/tests/lib/vitrine/vitrine-pictures.so: | $(PICTURE_MODULE)
	$(call say,LN) ln -sf ../../../$(@F) $@

# These tests make their own pictures.
$(BUILD)/tests/unit/test_picture_files.o: OUR_CPPFLAGS += $(VIPS_CPPFLAGS)
$(BUILD)/tests/unit/test_picture_files: OUR_LIBS += $(call library_libs,vips)
