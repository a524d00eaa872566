# Each man page is a page of docs/, with a NAME in place of its title and its headings one level up.
MAN_PAGES := $(BUILD)/man/vitrine.1 $(BUILD)/man/vitrine.ini.5

.PHONY: man
man: $(MAN_PAGES) ## Make the man pages from docs/, with lowdown

# Takes what the page is about, and the other page.
define man_page
$(call say,MAN) { printf '# NAME\n\n%s - %s\n' $(basename $(@F)) '$1'; \
	sed -E '1d; s/^#(#+ )/\1/' $< | sed -E 's/^# .*/\U&/'; printf '\n# SEE ALSO\n\n%s\n' '$2'; } | \
	lowdown -s -Tman --out-no-smarty --parse-no-metadata --parse-no-autolink \
	-M title=$(basename $(@F)) -M section=$(subst .,,$(suffix $@)) -M source='Vitrine $(VERSION)' \
	-M date=$$(date -u -d @$${SOURCE_DATE_EPOCH:-$$(stat -c %Y $<)} +%F) >$@
endef

$(BUILD)/man/vitrine.1: docs/commands.md mk/man.mk
	$(call man_page,a sign or touch kiosk for any Linux machine with a screen,vitrine.ini(5))

$(BUILD)/man/vitrine.ini.5: docs/config.md mk/man.mk
	$(call man_page,the config of a Vitrine sign,vitrine(1))
