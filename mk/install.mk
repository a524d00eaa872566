INSTALLED_CONFIG = $(DESTDIR)/etc/vitrine/vitrine.ini
INSTALLED_SHARE = $(DESTDIR)$(PREFIX)/share

.PHONY: install
install: all ## Install the program, its service and a starter config; takes PREFIX and DESTDIR
	install -D -t "$(DESTDIR)$(PREFIX)/bin" $(BUILD)/vitrine $(PREVIEW)
	install -D -t "$(DESTDIR)$(PREFIX)/lib/vitrine" $(HELPERS) $(MOUNTER)
	for unit in vitrine.service vitrine-usb.service vitrine-usb.path; do \
		sed '/^Exec/s|/usr/|$(PREFIX)/|' systemd/$$unit | \
		install -Dm644 /dev/stdin "$(DESTDIR)$(PREFIX)/lib/systemd/system/$$unit" || exit; done
	install -Dm644 systemd/vitrine.sysusers "$(DESTDIR)$(PREFIX)/lib/sysusers.d/vitrine.conf"
	install -Dm644 systemd/vitrine.tmpfiles "$(DESTDIR)$(PREFIX)/lib/tmpfiles.d/vitrine.conf"
	install -Dm644 completion/vitrine.bash "$(INSTALLED_SHARE)/bash-completion/completions/vitrine"
	find config/examples -type f | while read -r file; do \
		install -Dm644 "$$file" "$(INSTALLED_SHARE)/doc/vitrine/$${file#config/}" || exit; done
	for page in $(wildcard $(MAN_PAGES)); do \
		install -Dm644 -t "$(INSTALLED_SHARE)/man/man$${page##*.}" $$page || exit; done
	test -e "$(INSTALLED_CONFIG)" -o -L "$(INSTALLED_CONFIG)" || \
		install -Dm644 config/vitrine.ini "$(INSTALLED_CONFIG)"
ifeq ($(DESTDIR)$(wildcard /run/systemd/system)$(shell id -u),/run/systemd/system0)
	systemd-sysusers "$(PREFIX)/lib/sysusers.d/vitrine.conf"
	systemd-tmpfiles --create "$(PREFIX)/lib/tmpfiles.d/vitrine.conf"
	systemctl daemon-reload
	@echo 'To start the sign, now and at every boot: sudo systemctl enable --now vitrine'
endif
