/* Rules for hardware that no emulated device has. Timings are CTA-861's and VESA's. */
#include "app/daemon/display/mode_choice.h"
#include "tests/support/expect.h"

/* clang-format off */
#define MODE(width, height, khz, across, down, ...) \
    {.hdisplay = (width), .vdisplay = (height), .clock = (khz), .htotal = (across), \
     .vtotal = (down), __VA_ARGS__}
/* clang-format on */
#define PREFERRED .type = DRM_MODE_TYPE_PREFERRED
#define FROM_CMDLINE .type = DRM_MODE_TYPE_USERDEF
#define UHD_60(...) MODE(3840, 2160, 594000, 4400, 2250, __VA_ARGS__)
#define UHD_30(...) MODE(3840, 2160, 297000, 4400, 2250, __VA_ARGS__)
#define HD_120() MODE(1920, 1080, 297000, 2200, 1125, )
#define HD_60(...) MODE(1920, 1080, 148500, 2200, 1125, __VA_ARGS__)
#define HD_59() MODE(1920, 1080, 148352, 2200, 1125, )
#define HD_50(...) MODE(1920, 1080, 148500, 2640, 1125, __VA_ARGS__)
#define HD_24() MODE(1920, 1080, 74250, 2750, 1125, )
#define HD_INTERLACED(...)                                                                         \
    MODE(1920, 1080, 74250, 2200, 1125, .flags = DRM_MODE_FLAG_INTERLACE, __VA_ARGS__)
#define CINEMA_30() MODE(4096, 2160, 297000, 4400, 2250, )
#define SXGA() MODE(1280, 1024, 108000, 1688, 1066, )
#define WUXGA() MODE(1920, 1200, 154000, 2080, 1235, )
#define WXGA() MODE(1360, 768, 85500, 1792, 795, )
#define HALF_HD(...) MODE(1280, 720, 74250, 1650, 750, __VA_ARGS__)
#define XGA() MODE(1024, 768, 65000, 1344, 806, )
/* clang-format off */
#define AUTO {.kind = MODE_CONFIG_AUTO}
#define EXACT(...) {MODE_CONFIG_EXACT, __VA_ARGS__}
/* clang-format on */

enum { MOST_MODES = 6 };

static struct kms_modes listed(const drmModeModeInfo *list)
{
    struct kms_modes modes = {.list = list};
    while (modes.count < MOST_MODES && list[modes.count].clock)
        modes.count++;
    return modes;
}

static void assert_mode(const drmModeModeInfo *mode, const char *expected)
{
    g_autofree char *name = mode ? kms_mode_name(mode) : g_strdup("none");
    assert_string_equal(name, expected);
}

static void the_mode_follows_the_display_and_the_config(G_GNUC_UNUSED void **state)
{
    static const struct {
        const char *chosen;
        struct mode_config wish;
        int limit;
        bool lacking;
        drmModeModeInfo modes[MOST_MODES];
    } cases[] = {
        {"1920x1080@50", AUTO, 2016, false, {HD_60(), HD_50(PREFERRED)}},
        {"1920x1080@60",
         AUTO,
         2016,
         false,
         {UHD_30(PREFERRED), WUXGA(), HD_120(), HD_59(), HD_60()}},
        {"1920x1080@60", AUTO, 0, false, {UHD_30(PREFERRED), HD_50(), HD_60()}},
        {"1920x1080@60", AUTO, 2016, false, {UHD_60(PREFERRED), HALF_HD(), HD_60()}},
        {"3840x2160@60", AUTO, 0, false, {UHD_60(PREFERRED), HD_60()}},
        {"3840x2160@30", AUTO, 2016, false, {UHD_30(PREFERRED), HD_24(), XGA()}},
        {"1360x768@60.02", AUTO, 2016, false, {HD_INTERLACED(PREFERRED), HALF_HD(), WXGA()}},
        {"1920x1080@60(interlaced)", AUTO, 2016, false, {HD_INTERLACED(PREFERRED)}},
        {"1280x720@60", AUTO, 2016, false, {HD_60(PREFERRED), HALF_HD(FROM_CMDLINE)}},
        {"1024x768@60", AUTO, 2016, false, {XGA(), HD_60()}},
        {"3840x2160@30",
         {.kind = MODE_CONFIG_PREFERRED},
         2016,
         false,
         {HD_60(), UHD_30(PREFERRED)}},
        {"1920x1080@50", EXACT(1920, 1080, 0), 2016, false, {HD_INTERLACED(), HD_24(), HD_50()}},
        {"1920x1080@60", EXACT(1920, 1080, 60), 2016, false, {HD_INTERLACED(), HD_59(), HD_60()}},
        {"1920x1080@59.94", EXACT(1920, 1080, 59.94), 2016, false, {HD_60(), HD_59()}},
        {"1920x1080@59.94", EXACT(1920, 1080, 60), 2016, false, {HD_50(), HD_59()}},
        {"3840x2160@30", EXACT(3840, 2160, 0), 2016, false, {HD_60(PREFERRED), UHD_30()}},
        {"1920x1080@60", EXACT(1920, 1080, 50), 2016, true, {UHD_30(PREFERRED), HD_60()}},
        {"1920x1080@60", EXACT(800, 600, 0), 2016, true, {HD_60()}},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        const struct display_config config = {.mode = cases[i].wish,
                                              .render_limit = cases[i].limit};
        bool lacking;
        struct kms_video_mode video = video_mode_choose(&config, listed(cases[i].modes), &lacking);
        assert_mode(&video.mode, cases[i].chosen);
        assert_int_equal(lacking, cases[i].lacking);
    }
}

/* As on a Pi 4, which cannot send 4K at 60 Hz by default, nor any mode that is 1366 wide. */
static void without_its_preferred_mode_a_panel_keeps_its_shape(G_GNUC_UNUSED void **state)
{
    static const struct {
        int width, height; /* in the EDID; 0 for none */
        const char *own, *chosen;
        drmModeModeInfo modes[MOST_MODES];
    } cases[] = {
        {3840,
         2160,
         "3840x2160@30",
         "1920x1080@60",
         {CINEMA_30(), UHD_30(), HD_120(), HD_60(), HD_INTERLACED(), SXGA()}},
        {0, 0, "3840x2160@30", "1920x1080@60", {CINEMA_30(), UHD_30(), HD_50(), HD_60(), SXGA()}},
        {1366, 768, "1280x720@60", "1280x720@60", {SXGA(), HALF_HD(), XGA()}},
        {1366, 768, "1024x768@60", "1024x768@60", {SXGA(), XGA()}},
        {3840, 2160, "3840x2160@30", "1920x1200@59.95", {CINEMA_30(), UHD_30(), WUXGA(), XGA()}},
        {3840, 2160, "3840x2160@30", "3840x2160@30", {CINEMA_30(), UHD_30(), HD_24()}},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        int width = cases[i].width, height = cases[i].height;
        const uint8_t edid[128] = {[54] = width > 0,
                                   [56] = width & 255,
                                   [58] = width >> 8 << 4,
                                   [59] = height & 255,
                                   [61] = height >> 8 << 4};
        struct kms_modes modes = listed(cases[i].modes);
        kms_modes_read_edid(&modes, edid, sizeof edid);
        assert_int_equal(modes.panel_height, height);
        assert_mode(kms_modes_own(modes), cases[i].own);
        assert_mode(kms_modes_auto(modes, 2016), cases[i].chosen);
    }
}

static void a_refused_mode_gives_way_to_a_smaller_of_its_shape(G_GNUC_UNUSED void **state)
{
    const drmModeModeInfo list[MOST_MODES] = {UHD_30(), WUXGA(), HD_60(), HD_60(), XGA()};
    assert_mode(kms_modes_below(listed(list), &list[0]), "1920x1080@60");
    assert_mode(kms_modes_below(listed(list), &list[2]), "1024x768@60");
    assert_mode(kms_modes_below(listed(list), &list[4]), "none");
    g_autofree char *names = kms_modes_names(listed(list));
    assert_string_equal(names, "3840x2160@30 1920x1200@59.95 1920x1080@60 1024x768@60");
}

static void the_rgb_range_has_the_kernels_names(G_GNUC_UNUSED void **state)
{
    const char *const names[] = {[RGB_CONFIG_AUTO] = "Automatic",
                                 [RGB_CONFIG_FULL] = "Full",
                                 [RGB_CONFIG_LIMITED] = "Limited 16:235"};
    const drmModeModeInfo list[MOST_MODES] = {HD_60()};
    bool lacking;
    struct kms_video_mode usual =
        video_mode_choose(&(struct display_config){0}, listed(list), &lacking);
    for (int range = 0; range < (int)G_N_ELEMENTS(names); range++) {
        const struct display_config config = {.rgb_range = range};
        struct kms_video_mode video = video_mode_choose(&config, listed(list), &lacking);
        assert_string_equal(kms_range_name(video.range), names[range]);
        assert_int_equal(video_mode_equal(&video, &usual), range == RGB_CONFIG_AUTO);
    }
}

static void a_crtc_is_kept_or_else_not_taken_from_another(G_GNUC_UNUSED void **state)
{
    static const struct {
        uint32_t usable, current, wanted;
        int chosen;
    } cases[] = {
        {0x7, 0x4, 0x4, 2}, {0x7, 0, 0x3, 2}, {0x3, 0x4, 0x3, 0},
        {0x10, 0, 0x8, 4},  {0, 0x1, 0, -1},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++)
        assert_int_equal(kms_choose_crtc(cases[i].usable, cases[i].current, cases[i].wanted),
                         cases[i].chosen);
}

/* A connector with one mode and one property, as the kernel would describe it. */
struct described {
    struct kms_connector connector;
    drmModeConnector info;
    drmModeModeInfo mode;
    drmModeObjectProperties values;
    drmModePropertyRes property, *properties;
    uint64_t value;
};

static void describe(struct described *it, uint32_t type, const char *property, uint64_t value)
{
    *it = (struct described){
        .connector = {.info = &it->info,
                      .modes = {&it->mode, .count = 1},
                      .object = {1, &it->values, &it->properties}},
        .info = {.connector_type = type,
                 .connection = DRM_MODE_CONNECTED,
                 .count_modes = 1,
                 .modes = &it->mode},
        .mode = XGA(),
        .values = {.count_props = 1, .prop_values = &it->value},
        .properties = &it->property,
        .value = value,
    };
    g_strlcpy(it->property.name, property, sizeof it->property.name);
}

static void a_pis_connectors_are_told_apart(G_GNUC_UNUSED void **state)
{
    static const struct {
        uint32_t type;
        drmModeConnection connection;
        enum kms_presence presence;
        bool built_in, needs_edid;
    } cases[] = {
        {DRM_MODE_CONNECTOR_HDMIA, DRM_MODE_CONNECTED, KMS_PRESENT, false, true},
        {DRM_MODE_CONNECTOR_HDMIA, DRM_MODE_DISCONNECTED, KMS_ABSENT, false, false},
        {DRM_MODE_CONNECTOR_DSI, DRM_MODE_CONNECTED, KMS_PRESENT, true, false},
        {DRM_MODE_CONNECTOR_DPI, DRM_MODE_CONNECTED, KMS_PRESENT, true, false},
        {DRM_MODE_CONNECTOR_Composite, DRM_MODE_UNKNOWNCONNECTION, KMS_PERHAPS, false, false},
        {DRM_MODE_CONNECTOR_WRITEBACK, DRM_MODE_UNKNOWNCONNECTION, KMS_ABSENT, false, false},
        {DRM_MODE_CONNECTOR_WRITEBACK, DRM_MODE_CONNECTED, KMS_ABSENT, false, false},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        struct described it;
        describe(&it, cases[i].type, "EDID", 0);
        it.info.connection = cases[i].connection;
        assert_int_equal(kms_connector_presence(&it.connector), cases[i].presence);
        assert_int_equal(kms_connector_is_built_in(&it.connector), cases[i].built_in);
        assert_int_equal(kms_connector_lacks_edid(&it.connector), cases[i].needs_edid);
        it.mode.type = DRM_MODE_TYPE_USERDEF;
        assert_false(kms_connector_lacks_edid(&it.connector));
        it.info.count_modes = 0;
        assert_int_equal(kms_connector_presence(&it.connector), KMS_ABSENT);
    }
}

static void panel_orientation_and_link_status_are_read(G_GNUC_UNUSED void **state)
{
    /* With its left side at the top, the picture's top must go to the panel's left. */
    struct drm_mode_property_enum orientations[] = {
        {0, "Normal"}, {1, "Upside Down"}, {2, "Left Side Up"}, {3, "Right Side Up"}};
    const int clockwise[] = {0, 180, 270, 90};
    struct described it;
    for (int i = 0; i < 4; i++) {
        describe(&it, DRM_MODE_CONNECTOR_DSI, "panel orientation", i);
        it.property.enums = orientations;
        it.property.count_enums = 4;
        assert_int_equal(kms_connector_rotation(&it.connector), clockwise[i]);
        assert_false(kms_connector_link_is_bad(&it.connector));
    }
    describe(&it, DRM_MODE_CONNECTOR_DisplayPort, "link-status", DRM_MODE_LINK_STATUS_BAD);
    assert_true(kms_connector_link_is_bad(&it.connector));
    assert_int_equal(kms_connector_rotation(&it.connector), 0);
}

static void modes_that_the_gpu_or_a_panel_cannot_take_are_passed_over(G_GNUC_UNUSED void **state)
{
    const drmModeModeInfo wide[MOST_MODES] = {MODE(5120, 1440, 469000, 5280, 1481, PREFERRED),
                                              MODE(3840, 1080, 266500, 4000, 1111, ), HD_60()};
    struct kms_modes drawable = kms_modes_within(listed(wide), 4096),
                     none = kms_modes_within(listed(wide), 1024);
    assert_mode(kms_modes_auto(drawable, 0), "3840x1080@59.97");
    assert_null(kms_modes_find(drawable, 5120, 1440, 0));
    assert_int_equal(none.count, 3);
    g_free((void *)drawable.list);
    g_free((void *)none.list);

    const drmModeModeInfo upright[MOST_MODES] = {HALF_HD(FROM_CMDLINE),
                                                 MODE(720, 1280, 83330, 1037, 1338, PREFERRED)};
    struct kms_modes panel = listed(upright);
    panel.fixed = true;
    assert_int_equal(kms_modes_auto(panel, 2016)->hdisplay, 720);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(modes_that_the_gpu_or_a_panel_cannot_take_are_passed_over),
        cmocka_unit_test(the_mode_follows_the_display_and_the_config),
        cmocka_unit_test(without_its_preferred_mode_a_panel_keeps_its_shape),
        cmocka_unit_test(a_refused_mode_gives_way_to_a_smaller_of_its_shape),
        cmocka_unit_test(the_rgb_range_has_the_kernels_names),
        cmocka_unit_test(a_crtc_is_kept_or_else_not_taken_from_another),
        cmocka_unit_test(a_pis_connectors_are_told_apart),
        cmocka_unit_test(panel_orientation_and_link_status_are_read),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
