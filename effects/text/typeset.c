#include "effects/text/typeset.h"

#include "base/regex.h"
#include "effects/text/table.h"

/* The one scale of type, in units. */
static const double HEADLINE = 0.1, CENTRED_HEADLINE = 0.125, ROW = 0.05, DETAIL = 0.04;
static const double CENTRED_DETAIL = 0.046;
static const double PRICE = 1.55; /* of a detail's size */
/* Of the headline's size, which the rest never rivals. */
static const double LARGEST_ROW = 0.62, LARGEST_DETAIL = 0.6;

/* In ems. */
static const double HEADLINE_LEADING = 1.06, LONG_HEADLINE_LEADING = 1.2, DETAIL_LEADING = 1.36;
static const double LONGEST_LINE = 32, LONGEST_CENTRED = 50, NARROWEST_PANEL = 13;

static const double LEAST_UNWRAPPED = 0.75, SMALLEST_SCALE = 0.02;
enum { MOST_HEADLINE_LINES = 3, SEARCH_STEPS = 8 };

struct detail {
    PangoLayout *layout;
    double ems; /* its width, unwrapped */
    bool price;
};

/* One try at a size. */
struct trial {
    const struct typeset_request *request;
    double scale;
    int panels;
    bool centred;
    double headline_size; /* at a scale of 1 */
    double width;         /* to centre in; 0 until it is known */
};

static void detail_finish(void *detail)
{
    g_object_unref(((struct detail *)detail)->layout);
}

/* Returns whether all are short enough to be centred. */
static bool add_details(struct typeset *typeset, PangoContext *fonts, const char *details)
{
    const GRegex *price = STATIC_REGEX("^(?=.*\\d)((?:[A-Z]{1,2}(?=\\$))?\\PL*[\\p{Sc}円元]\\PL*|"
                                       "\\d+[.,](\\d\\d|-)|(CHF|EUR|USD|kr\\.?) "
                                       "?[\\d.,-]+|[\\d.,-]+ ?(CHF|EUR|kr\\.?|zł|Kč))$",
                                       0);
    g_auto(GStrv) lines = g_strsplit(details, "\n", -1);
    bool all_short = true;
    for (char **line = lines; *line; line++) {
        struct detail detail = {.price = g_regex_match(price, *line, 0, NULL)};
        detail.layout = paragraph_create(fonts, *line, detail.price ? TYPE_DISPLAY : TYPE_BODY);
        detail.ems = block_measure(&(struct block){detail.layout, .size = 1}).width;
        all_short &= detail.ems < LONGEST_CENTRED;
        g_array_append_val(typeset->details, detail);
    }
    return all_short;
}

/* A word that is too long for the line, such as an address, shrinks a little and then breaks. */
static void wrap_detail(const struct detail *detail, struct block *block, double width, bool final)
{
    width = MIN(width, LONGEST_LINE * block->size);
    pango_layout_set_wrap(block->layout, PANGO_WRAP_WORD);
    if (detail->ems * block->size <= width) {
        pango_layout_set_width(block->layout, -1);
        return;
    }
    if (!paragraph_wrap(block->layout, width, block->size)) {
        double shrunk = 0.99 * width / block_measure(block).width;
        if (shrunk >= LEAST_UNWRAPPED)
            block->size *= shrunk;
        else
            pango_layout_set_wrap(block->layout, PANGO_WRAP_WORD_CHAR);
        paragraph_wrap(block->layout, width, block->size);
    }
    if (final && pango_layout_get_wrap(block->layout) == PANGO_WRAP_WORD)
        paragraph_balance(block->layout);
}

/* The foot of what has been set so far. */
struct pen {
    double y, width;
    GArray *galley; /* NULL while measuring */
};

static void set_block(struct pen *pen, const struct block *block, double centred_in)
{
    struct extent extent = block_measure(block);
    if (pen->galley)
        galley_add_block(pen->galley, block, 0, centred_in, pen->y + extent.ascent);
    pen->y += extent.ascent + extent.depth + extent.descent;
    pen->width = MAX(pen->width, extent.width);
}

static void set_details(struct typeset *typeset, const struct trial *trial, double size,
                        struct pen *pen, bool final)
{
    /* Under a table they keep to its width, unless that is narrow. */
    double width = typeset->table ? MIN(MAX(pen->width, 24 * size), trial->request->width)
                                  : trial->request->width;
    bool apart = false;
    for (guint i = 0; i < typeset->details->len; i++) {
        const struct detail *detail = &g_array_index(typeset->details, struct detail, i);
        struct block block = {detail->layout, size * (detail->price ? PRICE : 1), DETAIL_LEADING,
                              detail->price ? TONE_STRONG : TONE_MUTED,
                              trial->centred ? ALIGN_CENTRE : ALIGN_START};
        wrap_detail(detail, &block, width, final);
        /* Short lines follow each other as in a paragraph. Paragraphs and prices stand apart. */
        bool stands_apart = detail->price || pango_layout_get_line_count(block.layout) > 1;
        if (i > 0)
            pen->y += (apart || stands_apart ? 0.85 : 0.46) * size;
        apart = stands_apart;
        set_block(pen, &block, trial->width);
        typeset->body_size = MIN(typeset->body_size ?: INFINITY, block.size);
    }
}

/* Then it reads as a paragraph, and is set as one. */
static bool is_long(PangoLayout *headline)
{
    return pango_layout_is_wrapped(headline) &&
           pango_layout_get_line_count(headline) > MOST_HEADLINE_LINES;
}

/* Returns whether it fits. */
static bool set(struct typeset *typeset, const struct trial *trial, bool final)
{
    const struct typeset_request *request = trial->request;
    struct pen pen = {.galley = trial->width > 0 ? typeset->galley : NULL};
    /* The headline gives way more slowly than the rest, until the rest is very small. */
    double headline = trial->headline_size * MIN(pow(trial->scale, 0.7), 2 * trial->scale);
    double limit = typeset->headline ? headline : INFINITY, unit = request->unit * trial->scale;
    double row = MIN(ROW * unit, LARGEST_ROW * limit);
    double detail = MIN((trial->centred ? CENTRED_DETAIL : DETAIL) * unit, LARGEST_DETAIL * limit);
    typeset->headline_size = typeset->headline ? headline : 0;
    typeset->body_size = typeset->table ? row : 0;
    if (typeset->headline)
        set_block(
            &pen,
            &(struct block){typeset->headline, headline,
                            is_long(typeset->headline) ? LONG_HEADLINE_LEADING : HEADLINE_LEADING,
                            TONE_HEADLINE, trial->centred ? ALIGN_CENTRE : ALIGN_START},
            trial->width);
    if (typeset->table) {
        pen.y += typeset->headline ? 0.2 * headline + 0.45 * row : 0;
        double wished =
            MAX(table_natural_width(typeset->table, row, trial->panels) + trial->panels * 2 * row,
                MAX(pen.width, trial->panels * NARROWEST_PANEL * row));
        double width = MIN(wished, request->width);
        pen.y += table_set(typeset->table, row, trial->panels, width, pen.galley, pen.y);
        pen.width = MAX(pen.width, width);
        /* Notes under a crowded table need not shrink as far as it has. */
        detail = MIN(DETAIL * request->unit, 0.82 * row);
    }
    if (typeset->details->len > 0 && pen.y > 0)
        pen.y += typeset->table
                     ? 0.95 * detail
                     : 0.1 * headline +
                           (typeset->headline && is_long(typeset->headline) ? 1 : 0.45) * detail;
    set_details(typeset, trial, detail, &pen, final);
    /* Even, so that a centred line stays on its pixels when a longer one changes. */
    typeset->width = MIN(2 * ceil(pen.width / 2), request->width);
    typeset->height = MIN(ceil(pen.y), request->height);
    return pen.y <= request->height;
}

static void find_scale(struct typeset *typeset, struct trial *trial)
{
    trial->scale = 1;
    if (set(typeset, trial, false))
        return;
    double fitting = SMALLEST_SCALE, too_large = 1;
    for (int i = 0; i < SEARCH_STEPS; i++) {
        trial->scale = sqrt(fitting * too_large);
        *(set(typeset, trial, false) ? &fitting : &too_large) = trial->scale;
    }
    trial->scale = fitting;
}

/* Another panel must earn its place with clearly larger type. */
static struct trial best_trial(struct typeset *typeset, struct trial best)
{
    find_scale(typeset, &best);
    for (int panels = 2; typeset->table && panels <= MOST_PANELS; panels++) {
        struct trial trial = best;
        trial.panels = panels;
        if (best.scale > 0.85 || table_rows(typeset->table) < 2 * panels)
            break;
        find_scale(typeset, &trial);
        if (trial.scale > 1.15 * best.scale)
            best = trial;
    }
    return best;
}

void typeset_init(struct typeset *typeset, PangoContext *fonts,
                  const struct typeset_request *request)
{
    *typeset = (struct typeset){
        .galley = g_array_new(false, false, sizeof(struct mark)),
        .headline =
            request->headline ? paragraph_create(fonts, request->headline, TYPE_DISPLAY) : NULL,
        .table = request->rows ? table_create(fonts, request->rows) : NULL,
        .details = g_array_new(false, false, sizeof(struct detail)),
    };
    g_array_set_clear_func(typeset->details, detail_finish);
    bool all_short = add_details(typeset, fonts, request->details ?: "");
    struct trial trial = {request, .panels = 1,
                          .centred = all_short && !request->rows && !request->flush};
    if (typeset->headline) {
        double wished = (trial.centred ? CENTRED_HEADLINE : HEADLINE) * request->unit;
        double share = request->rows || request->details ? 0.66 : 1;
        trial.headline_size =
            paragraph_fit(typeset->headline, request->width, share * request->height,
                          wished * request->headline_scale, LEAST_UNWRAPPED);
        trial.centred &= !is_long(typeset->headline);
    }
    trial = best_trial(typeset, trial);
    set(typeset, &trial, true);
    trial.width = MAX(typeset->width, 1);
    set(typeset, &trial, true);
}

void typeset_finish(struct typeset *typeset)
{
    g_array_unref(typeset->galley);
    g_clear_object(&typeset->headline);
    g_clear_pointer(&typeset->table, table_destroy);
    g_array_unref(typeset->details);
}
