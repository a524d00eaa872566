#include "platform/kms/modes.h"

#include <glib.h>
#include <math.h>
#include <stddef.h>
#include <string.h>

static const double SMOOTH_HERTZ = 49.5;    /* "50 Hz" timings come out a little under */
static const double SHAPE_TOLERANCE = 0.02; /* 1360x768 is 16:9; 16:10 is not */
static const double HERTZ_TOLERANCE = 0.5;
enum { CINEMA_WIDTH = 4096 };

double kms_mode_hertz(const drmModeModeInfo *mode)
{
    if (!mode->clock || !mode->htotal || !mode->vtotal)
        return 60;
    double hertz = mode->clock * 1000.0 / mode->htotal / mode->vtotal / MAX(mode->vscan, 1);
    if (mode->flags & DRM_MODE_FLAG_INTERLACE)
        hertz *= 2;
    if (mode->flags & DRM_MODE_FLAG_DBLSCAN)
        hertz /= 2;
    return hertz;
}

bool kms_mode_equal(const drmModeModeInfo *a, const drmModeModeInfo *b)
{
    return a->flags == b->flags && memcmp(a, b, offsetof(drmModeModeInfo, vrefresh)) == 0;
}

static bool is_interlaced(const drmModeModeInfo *mode)
{
    return mode->flags & DRM_MODE_FLAG_INTERLACE;
}

char *kms_mode_name(const drmModeModeInfo *mode)
{
    char hertz[G_ASCII_DTOSTR_BUF_SIZE];
    g_ascii_formatd(hertz, sizeof hertz, "%g", round(kms_mode_hertz(mode) * 100) / 100);
    return g_strdup_printf("%dx%d@%s%s", mode->hdisplay, mode->vdisplay, hertz,
                           is_interlaced(mode) ? "(interlaced)" : "");
}

char *kms_modes_names(struct kms_modes modes)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new_null_terminated(1, g_free, true);
    for (int i = 0; i < modes.count; i++) {
        g_autofree char *name = kms_mode_name(&modes.list[i]);
        if (!g_ptr_array_find_with_equal_func(names, name, g_str_equal, NULL))
            g_ptr_array_add(names, g_steal_pointer(&name));
    }
    return g_strjoinv(" ", (char **)names->pdata);
}

void kms_modes_read_edid(struct kms_modes *modes, const uint8_t *edid, size_t length)
{
    enum { FIRST_TIMING = 54, TIMING_BYTES = 18, INTERLACED = 0x80 };
    if (length < FIRST_TIMING + TIMING_BYTES)
        return;
    const uint8_t *timing = edid + FIRST_TIMING;
    if (!timing[0] && !timing[1])
        return; /* no pixel clock: some other descriptor */
    modes->panel_width = timing[2] | (timing[4] & 0xf0) << 4;
    modes->panel_height = (timing[5] | (timing[7] & 0xf0) << 4) * (timing[17] & INTERLACED ? 2 : 1);
}

struct kms_modes kms_modes_within(struct kms_modes modes, int longest_side)
{
    drmModeModeInfo *list = g_memdup2(modes.list, modes.count * sizeof *list);
    int count = 0;
    for (int i = 0; i < modes.count; i++)
        if (MAX(modes.list[i].hdisplay, modes.list[i].vdisplay) <= longest_side)
            list[count++] = modes.list[i];
    modes.list = list;
    modes.count = count ?: modes.count;
    return modes;
}

/* By the kernel's command line or by the display. May be NULL. */
static const drmModeModeInfo *marked_mode(struct kms_modes modes)
{
    const drmModeModeInfo *preferred = NULL;
    for (int i = 0; i < modes.count; i++) {
        if (modes.list[i].type & (modes.fixed ? DRM_MODE_TYPE_PREFERRED : DRM_MODE_TYPE_USERDEF))
            return &modes.list[i];
        if (!preferred && modes.list[i].type & (DRM_MODE_TYPE_PREFERRED | DRM_MODE_TYPE_USERDEF))
            preferred = &modes.list[i];
    }
    return preferred;
}

static int area(const drmModeModeInfo *mode)
{
    return mode->hdisplay * mode->vdisplay;
}

static double shape_difference(const drmModeModeInfo *a, const drmModeModeInfo *b)
{
    return fabs(log((double)a->hdisplay * b->vdisplay / ((double)a->vdisplay * b->hdisplay)));
}

static bool same_shape(const drmModeModeInfo *a, const drmModeModeInfo *b)
{
    return shape_difference(a, b) < SHAPE_TOLERANCE;
}

static bool suits(const drmModeModeInfo *mode, int longest_side)
{
    return !is_interlaced(mode) && kms_mode_hertz(mode) >= SMOOTH_HERTZ &&
           (!longest_side || MAX(mode->hdisplay, mode->vdisplay) <= longest_side);
}

/* Progressive first, then larger, then nearer to `hertz`. `best` may be NULL. */
static const drmModeModeInfo *better(const drmModeModeInfo *best, const drmModeModeInfo *mode,
                                     double hertz)
{
    if (!best)
        return mode;
    if (is_interlaced(best) != is_interlaced(mode))
        return is_interlaced(best) ? mode : best;
    if (area(best) != area(mode))
        return area(mode) > area(best) ? mode : best;
    return fabs(kms_mode_hertz(mode) - hertz) < fabs(kms_mode_hertz(best) - hertz) ? mode : best;
}

/* Only its size is set. The kernel lists the largest mode first, but TVs also take a cinema mode
 * that is wider than their panel. */
static drmModeModeInfo panel_of(struct kms_modes modes)
{
    if (modes.panel_width && modes.panel_height)
        return (drmModeModeInfo){.hdisplay = modes.panel_width, .vdisplay = modes.panel_height};
    for (int i = 0; i < modes.count; i++)
        if (modes.list[i].hdisplay != CINEMA_WIDTH)
            return modes.list[i];
    return modes.list[0];
}

/* The best of those nearest to the panel's shape, or NULL. */
static const drmModeModeInfo *best_for_panel(struct kms_modes modes, bool must_suit,
                                             int longest_side)
{
    const drmModeModeInfo panel = panel_of(modes), *best = NULL;
    double nearest = INFINITY;
    for (const drmModeModeInfo *mode = modes.list; mode < modes.list + modes.count; mode++) {
        double difference = same_shape(mode, &panel) ? 0 : shape_difference(mode, &panel);
        if ((must_suit && !suits(mode, longest_side)) || difference > nearest)
            continue;
        best = better(difference < nearest ? NULL : best, mode, 60);
        nearest = difference;
    }
    return best;
}

const drmModeModeInfo *kms_modes_own(struct kms_modes modes)
{
    return marked_mode(modes) ?: best_for_panel(modes, false, 0);
}

const drmModeModeInfo *kms_modes_auto(struct kms_modes modes, int longest_side)
{
    const drmModeModeInfo *own = marked_mode(modes), *best = NULL;
    if (!own)
        return best_for_panel(modes, true, longest_side) ?: kms_modes_own(modes);
    if (suits(own, longest_side))
        return own;
    for (int i = 0; i < modes.count; i++)
        if (suits(&modes.list[i], longest_side) && same_shape(&modes.list[i], own))
            best = better(best, &modes.list[i], 60);
    return best ? best : own;
}

const drmModeModeInfo *kms_modes_find(struct kms_modes modes, int width, int height, double hertz)
{
    const drmModeModeInfo *best = NULL;
    for (const drmModeModeInfo *mode = modes.list; mode < modes.list + modes.count; mode++)
        if (mode->hdisplay == width && mode->vdisplay == height &&
            (hertz == 0 || fabs(kms_mode_hertz(mode) - hertz) < HERTZ_TOLERANCE))
            best = better(best, mode, hertz == 0 ? 60 : hertz);
    return best;
}

const drmModeModeInfo *kms_modes_below(struct kms_modes modes, const drmModeModeInfo *refused)
{
    const drmModeModeInfo *shaped = NULL, *any = NULL;
    for (const drmModeModeInfo *mode = modes.list; mode < modes.list + modes.count; mode++) {
        if (area(mode) >= area(refused))
            continue;
        any = better(any, mode, 60);
        if (same_shape(mode, refused))
            shaped = better(shaped, mode, 60);
    }
    return shaped ? shaped : any;
}
