/* Gestures, the visit, and the places of buttons and controls, from tables. */
#include "app/check/audit.h"
#include "app/player/kiosk/controls.h"
#include "app/player/kiosk/gestures.h"
#include "tests/support/configs.h"
#include "tests/support/expect.h"
#include "tests/support/show.h"

/* Each step is "SECONDS VERB+FINGER X Y": d is down, m move, u up and c cancel. */
static void strokes_are_taps_swipes_or_neither(void **state G_GNUC_UNUSED)
{
    static const char *const CASES[][2] = {
        {"0 d0 500 500, 0.1 u0", "T"},
        {"0 d0 500 500, 1 m0 540 520, 3 u0", "T"},
        {"0 d0 500 500, 6 u0", ""},
        {"0 d0 500 500, 0.1 m0 700 500, 0.2 m0 500 500, 0.3 u0", ""},
        {"0 d0 800 500, 0.2 m0 500 560, 0.3 u0", "L"},
        {"0 d0 500 500, 0.2 m0 800 440, 0.3 u0", "R"},
        {"0 d0 500 500, 0.2 m0 650 500, 0.3 u0", ""},
        {"0 d0 500 500, 0.2 m0 800 800, 0.3 u0", ""},
        {"0 d0 500 500, 0.8 m0 900 500, 0.9 u0", ""},
        {"0 d0 800 500, 0.2 m0 300 500, 0.3 c0", ""},
        {"0 d0 500 500, 0.1 c0", ""},
        {"0 d0 100 100, 0.05 d1 900 100, 0.1 u0, 0.12 d0 100 100, 0.15 u1, 0.2 u0", "TTT"},
        {"0 d0 500 500, 0 d1 520 500, 0.1 d2 540 500, 0.2 u0, 0.2 u1, 0.2 u2", ""},
        {"0 d0 500 500, 0 d1 520 500, 0 d2 540 500, 2 d3 100 100, 2.1 u3", "T"},
        {"0 d0 500 500, 60 d1 100 100, 60.1 u1, 61 u0", "T"},
        {"0 d0 100 100, 1 d0 500 500, 1.1 u0, 1.2 u0, 2 m5 1 1", "T"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(CASES); i++) {
        struct gestures gestures = {.finger = 90, .side = 1080};
        g_autoptr(GString) found = g_string_new(NULL);
        g_auto(GStrv) steps = g_strsplit(CASES[i][0], ", ", -1);
        for (char **step = steps; *step; step++) {
            char *at;
            double clock = g_ascii_strtod(*step, &at);
            const char *verbs = "dmuc";
            int kind = strchr(verbs, at[1]) - verbs, id = at[2] - '0';
            float x = g_ascii_strtod(at + 3, &at), y = g_ascii_strtod(at, NULL);
            struct gesture gesture = gestures_add(&gestures, kind, id, (struct point){x, y}, clock);
            if (gesture.kind)
                g_string_append_c(found, " TLR"[gesture.kind]);
        }
        if (!g_str_equal(found->str, CASES[i][1]))
            fail_msg("%s gives \"%s\"", CASES[i][0], found->str);
    }
}

#define CARD(name) "[card " name "]\ntext = " name "\n"
/* a and b attract; h is a menu of x, the folder f, the closed c, and y, which leads back to h. */
#define MUSEUM                                                                                     \
    "[display]\ncards = a, b\n" CARD("a") CARD("b")                                                \
        CARD("h") "button = x\nbutton = f\nbutton = c\nbutton = y\n" CARD("x") CARD("f") CARD("c") \
            CARD("y") "button = h\n"
#define HOME "[kiosk]\nhome = h\n"

/* A letter opens that card, and . is a tap beside the buttons; ^ is home, - back, < and > the
 * arrows. The outcome has the card after each, or ! where it leads nowhere, and a folder's picture.
 */
static void visitors_get_where_they_expect(void **state G_GNUC_UNUSED)
{
    static const char *const CASES[][3] = {
        {HOME MUSEUM, ".x-^-", "hxh!!"},
        {HOME MUSEUM, ".x<>>>>><-", "hx!012y!2h"},
        {HOME MUSEUM, ".><c", "h!!!"},
        {HOME MUSEUM, ".yhyhyh-", "hyhyhyh!"},
        {HOME MUSEUM, ".x.^", "hxxh"},
        {HOME MUSEUM, ">><.", "babh"},
        {HOME "swipe = no\n" MUSEUM, ">.x>", "!hx0"},
        {"[kiosk]\nswipe = yes\n" MUSEUM, ".<<^-", "aba!!"},
        {MUSEUM, ".>", "!!"},
        {MUSEUM, "hx--hx^", "hxhahxa"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(CASES); i++) {
        g_autoptr(Config) config = configs_read(CASES[i][0], -1);
        g_autoptr(GPtrArray) playlist = config_display_cards(config, config_display(config, NULL));
        g_autoptr(GHashTable) open = g_hash_table_new(g_str_hash, g_str_equal);
        for (const char *const *name = (const char *[]){"a", "b", "h", "x", "f", "y", NULL}; *name;
             name++)
            g_hash_table_add(open, (char *)*name);
        struct visit visit = {.here.card = config_card(config, "a")};
        char found[16] = "";
        for (const char *act = CASES[i][1]; *act; act++) {
            struct surroundings around = {config, playlist, open,
                                          visit.here.card->name[0] == 'f' ? 3 : 1, 0};
            const char *moves = "^-<>", *move = strchr(moves, *act);
            struct choice choice =
                *act == '.'
                    ? visit_choose_for_tap(&visit, &around)
                    : visit_choose(&visit, &around, move ? MOVE_HOME + (move - moves) : MOVE_OPEN,
                                   (char[]){*act, 0});
            choice.to.picture = choice.to.picture != LAST_PICTURE            ? choice.to.picture
                                : choice.to.card == config_card(config, "f") ? 2
                                                                             : 0;
            const char *name = choice.to.card ? choice.to.card->name : "!";
            found[strlen(found)] = *name == 'f' ? '0' + choice.to.picture : *name;
            if (choice.to.card && !visit.active)
                visit_begin(&visit, 0);
            if (choice.to.card)
                visit_arrive(&visit, &choice);
        }
        assert_string_equal(found, CASES[i][2]);
    }
}

static void a_long_walk_keeps_its_first_and_its_latest_steps(void **state G_GNUC_UNUSED)
{
    struct card_config cards[40];
    struct visit visit = {.here.card = cards};
    for (size_t i = 1; i < G_N_ELEMENTS(cards); i++)
        visit_arrive(&visit, &(struct choice){MOVE_OPEN, {.card = &cards[i]}});
    assert_int_equal(visit.depth, HISTORY_DEPTH);
    assert_ptr_equal(visit.history[0].card, cards);
    assert_ptr_equal(visit.history[HISTORY_DEPTH - 1].card, &cards[38]);
}

static void a_fingertip_is_nine_millimetres_or_a_twelfth(void **state G_GNUC_UNUSED)
{
    assert_int_equal(layout_finger((struct size){1920, 1080}, 0), 90);
    assert_int_equal(layout_finger((struct size){1920, 1080}, 2), 90);
    assert_int_equal(layout_finger((struct size){800, 480}, 800 / 95.0), 76);
    assert_int_equal(layout_finger((struct size){1920, 1080}, 1920 / 16.0), 270);
}

static struct layout_request random_page(GRand *random)
{
    int side = g_rand_int_range(random, 320, 1200);
    struct size size = {side, side * pow(2, g_rand_double_range(random, -1, 1))};
    return (struct layout_request){
        size,
        .picture = g_rand_int_range(random, 0, 4) == 0,
        .edge_to_edge = g_rand_boolean(random),
        .lines = g_rand_int_range(random, 0, 12),
        .right_to_left = g_rand_boolean(random),
        .logo = g_rand_boolean(random),
        .logo_corner = g_rand_int_range(random, 0, 4),
        .buttons = g_rand_int_range(random, 1, 40),
        .page = g_rand_int_range(random, 0, 5),
        .thumbnails = g_rand_boolean(random),
        .navigation = true,
        .finger = layout_finger(size, MIN(size.width, size.height) /
                                          g_rand_double_range(random, 75, 400)),
    };
}

/* The keys alone get from the first control to every other. */
static bool keys_reach_all(const struct controls *controls)
{
    unsigned reached = 1u << controls_first(controls);
    for (int round = 0; round < MOST_CONTROLS * MOST_CONTROLS; round++)
        for (enum key key = PRESSED_LEFT; key <= PRESSED_DOWN; key++)
            if (reached & 1u << round % MOST_CONTROLS)
                reached |= 1u << controls_beside(controls, round % MOST_CONTROLS, key);
    return reached == (1u << controls->view.count) - 1;
}

static void targets_are_large_cover_nothing_and_can_be_reached(void **state G_GNUC_UNUSED)
{
    g_autoptr(Config) config = configs_read(HOME MUSEUM, -1);
    g_autoptr(GHashTable) open = g_hash_table_new(g_str_hash, g_str_equal);
    g_hash_table_add(open, (char *)"h");
    const struct visit visit = {true, .here = {config_card(config, "x"), .page = 1},
                                .history = {{.card = config_card(config, "h")}}, 1};
    g_autoptr(GRand) random = g_rand_new_with_seed(5);
    for (int round = 0; round < 3000; round++) {
        struct layout_request request = random_page(random);
        struct layout layout = layout_card(&request);
        struct card_content content = {.button_count = layout.button_count};
        for (int i = 0; i < content.button_count; i++)
            content.buttons[i].card = (char *)"h";
        struct controls controls;
        controls_init(&controls, &visit, &(struct surroundings){config, config->cards, open, 1, 3},
                      &layout, &content);
        bool right = layout.button_count > 0 && controls.view.count == layout.button_count + 4 &&
                     layout.grid.pages * layout.grid.per_page >= request.buttons &&
                     keys_reach_all(&controls);
        struct box within = box_grown(size_box(request.size), -layout_margin(request.size));
        for (int i = 0; i < controls.view.count; i++) {
            struct box box = controls.view.boxes[i];
            bool on_picture = layout.pairing == PAIRING_OVER && i < layout.button_count;
            right &= MIN(box_width(box), box_height(box)) >= request.finger &&
                     box_equal(box_intersection(box, within), box) &&
                     controls_at(&controls, box_centre(box)) == i &&
                     !box_overlaps(box, layout.words.area) &&
                     !box_overlaps(box, layout.logo.area) &&
                     (on_picture || !box_overlaps(box, layout.picture.area));
            for (int j = 0; j < i; j++)
                right &= !box_overlaps(box, controls.view.boxes[j]);
        }
        if (!right)
            fail_msg("round %d, at %dx%d", round, request.size.width, request.size.height);
    }
}

static void check_names_what_leads_nowhere_and_what_nothing_leads_to(void **state G_GNUC_UNUSED)
{
    g_autoptr(Config) config = configs_read(
        "[kiosk]\nhome = hme\n[display]\ncards = a\n" CARD(
            "a") "button = Home | Start #1\nbutton = nowhere\n" CARD("home") CARD("lost"),
        -1);
    audit_reach(config, config->findings);
    g_autofree char *findings = configs_findings(config);
    assert_contains(findings, ":2: home: unknown card \"hme\"; did you mean \"home\"?");
    assert_contains(findings, ":8: button: unknown card \"nowhere\"");
    assert_contains(findings, ":11: warning: nothing leads to [card lost]");
    assert_int_equal(config->findings->len, 3);
    assert_string_equal(((struct button_config *)config_card(config, "a")->buttons->data)->label,
                        "Start #1");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(strokes_are_taps_swipes_or_neither),
        cmocka_unit_test(visitors_get_where_they_expect),
        cmocka_unit_test(a_long_walk_keeps_its_first_and_its_latest_steps),
        cmocka_unit_test(a_fingertip_is_nine_millimetres_or_a_twelfth),
        cmocka_unit_test(targets_are_large_cover_nothing_and_can_be_reached),
        cmocka_unit_test(check_names_what_leads_nowhere_and_what_nothing_leads_to),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
