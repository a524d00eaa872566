LIBRARIES := gio-unix-2.0 json-glib-1.0 pangocairo pangoft2 fontconfig harfbuzz libqrencode \
	libpng libjpeg libwebp libwebpmux egl glesv2 gbm libdrm libudev libinput libevdev libsystemd

# Libraries' headers are system headers: their warnings are not ours.
library_cflags = $(patsubst -I%,-isystem %,$(shell $(PKG_CONFIG) --silence-errors --cflags $1))
library_libs = $(shell $(PKG_CONFIG) --silence-errors --libs $1)

WARNINGS := -Wall -Wextra -Wshadow -Wformat=2 -Wstrict-prototypes -Wmissing-prototypes \
	-Wold-style-definition -Wpointer-arith -Wundef -Wvla -Wwrite-strings
OUR_CPPFLAGS := -std=gnu11 -D_GNU_SOURCE -DVERSION='"$(VERSION)"' -I. -I$(BUILD)/generated \
	$(call library_cflags,$(LIBRARIES))
OUR_CFLAGS := $(WARNINGS) -fno-math-errno -fno-trapping-math -fstack-protector-strong
OUR_LIBS := $(call library_libs,$(LIBRARIES)) -lm
COMPILE = $(CC) $(OUR_CPPFLAGS) $(CPPFLAGS) $(OUR_CFLAGS) $(CFLAGS) -MMD -MP
LINK = $(CC) $(CFLAGS) -Wl,--as-needed,-z,relro,-z,now $(LDFLAGS)

# `make V=1` shows whole commands.
say = $(if $(V),,@printf '  %-7s %s\n' $1 $@;) mkdir -p $(@D);

FOLDERS := app base effects files platform scene
# All but the programs' entry points and the parts with libraries of their own.
SOURCES := $(shell find $(FOLDERS) -name '*.c' | sort)
SEPARATE_SOURCES := app/main.c app/preview/% app/usb/mounter/% platform/window.c files/helpers/%
CORE_OBJECTS := $(patsubst %.c,$(BUILD)/%.o,$(filter-out $(SEPARATE_SOURCES),$(SOURCES)))
CORE := $(BUILD)/core.a
ifneq ($(findstring -fsanitize=address,$(CFLAGS)),)
CORE += $(BUILD)/tests/sanitizers/release_fonts.o
endif

SHADERS := $(shell find shaders tests -name '*.vert' -o -name '*.frag' | sort)
# `#include "shaders/x.frag.inc"` gives that file's bytes, so the program needs no data folder.
EMBEDDED := $(patsubst %,$(BUILD)/generated/%.inc, \
	$(SHADERS) config/vitrine.ini config/starter.ini)

# Empty to leave it out, and SDL with it.
PREVIEW ?= $(BUILD)/vitrine-preview

.PHONY: all clean
all: $(BUILD)/vitrine ## Build everything into build/

$(BUILD)/vitrine: $(BUILD)/app/main.o $(CORE)
	$(call say,LINK) $(LINK) -o $@ $^ $(OUR_LIBS)

$(BUILD)/core.a: $(CORE_OBJECTS)
	$(call say,AR) rm -f $@; $(AR) rcsT $@ $^

$(BUILD)/%.o: %.c | $(EMBEDDED)
	$(call say,CC) $(COMPILE) -c -o $@ $<

$(BUILD)/generated/%.inc: % scripts/embed
	$(call say,EMBED) scripts/embed <$< >$@

clean: ## Remove build/
	rm -rf $(BUILD)

-include $(shell find $(BUILD) -name '*.d' -type f 2>/dev/null)
