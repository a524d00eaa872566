#include "app/daemon/display/mode_choice.h"

struct kms_video_mode video_mode_choose(const struct display_config *config, struct kms_modes modes,
                                        bool *lacking)
{
    const drmModeModeInfo *mode = NULL;
    if (config->mode.kind == MODE_CONFIG_PREFERRED)
        mode = kms_modes_own(modes);
    if (config->mode.kind == MODE_CONFIG_EXACT)
        mode = kms_modes_find(modes, config->mode.width, config->mode.height, config->mode.hertz);
    *lacking = !mode && config->mode.kind == MODE_CONFIG_EXACT;
    return (struct kms_video_mode){
        .mode = *(mode ? mode : kms_modes_auto(modes, config->render_limit)),
        .range = config->rgb_range == RGB_CONFIG_FULL      ? KMS_RANGE_FULL
                 : config->rgb_range == RGB_CONFIG_LIMITED ? KMS_RANGE_LIMITED
                                                           : KMS_RANGE_AUTO,
    };
}

bool video_mode_equal(const struct kms_video_mode *a, const struct kms_video_mode *b)
{
    return kms_mode_equal(&a->mode, &b->mode) && a->range == b->range;
}

bool off_cuts_signal(const struct config *config, const char *connector, bool built_in)
{
    if (config->schedule.off == OFF_CONFIG_BLACK || config->schedule.off == OFF_CONFIG_NO_SIGNAL)
        return config->schedule.off == OFF_CONFIG_NO_SIGNAL;
    /* A TV behind a DisplayPort or USB adapter needs the signal to hear the call to wake. */
    if (config->schedule.off == OFF_CONFIG_STANDBY)
        return built_in;
    return connector && !g_str_has_prefix(connector, "HDMI");
}
