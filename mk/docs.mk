.PHONY: gallery
gallery: all ## Render the pictures in docs/gallery again
	scripts/gallery $(BUILD)/vitrine
