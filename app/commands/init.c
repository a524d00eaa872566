#include <errno.h>
#include <gio/gio.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

#include "app/commands/fstab.h"
#include "app/commands/options.h"
#include "app/offline/png.h"
#include "effects/brick-reveal/art/lake.h"

#define PHOTOS "photos"

static const char STARTER[] = {
#include "config/starter.ini.inc"
};

enum { SAMPLE_WIDTH = 1600, SAMPLE_HEIGHT = 1200 };

/* A Pi's boot partition is what a laptop sees of its SD card. */
static const char *usual_folder(void)
{
    return g_file_test(BOOT_PARTITION, G_FILE_TEST_IS_DIR) ? CONFIG_BOOT_FOLDER
                                                           : CONFIG_SYSTEM_FOLDER;
}

static bool write_new(const char *path, const void *bytes, size_t count, GError **error)
{
    g_autoptr(GFile) file = g_vfs_get_file_for_path(g_vfs_get_local(), path);
    g_autoptr(GFileOutputStream) stream = g_file_create(file, G_FILE_CREATE_NONE, NULL, error);
    if (!stream)
        return false;
    if (!g_output_stream_write_all(G_OUTPUT_STREAM(stream), bytes, count, NULL, NULL, error) ||
        !g_output_stream_close(G_OUTPUT_STREAM(stream), NULL, error)) {
        g_file_delete(file, NULL, NULL);
        return false;
    }
    printf("Wrote %s\n", path);
    return true;
}

/* A folder without pictures is an error, so a new one starts with the lake. */
static bool fill_if_empty(const char *photos, GError **error)
{
    g_autoptr(GDir) listing = g_dir_open(photos, 0, error);
    if (!listing || g_dir_read_name(listing))
        return listing != NULL;
    cairo_surface_t *lake = lake_paint(SAMPLE_WIDTH, SAMPLE_HEIGHT);
    g_autoptr(GBytes) png = png_encode(lake);
    cairo_surface_destroy(lake);
    g_autofree char *path = g_build_filename(photos, "lake.png", NULL);
    return write_new(path, g_bytes_get_data(png, NULL), g_bytes_get_size(png), error);
}

static void tell_what_is_next(const char *path, const char *photos)
{
    printf("Put your pictures in %s, and your words in %s.\n", photos, CONFIG_FILE_NAME);
    g_autofree char *absolute = g_canonicalize_filename(path, NULL);
    g_autofree char *quoted = g_shell_quote(path);
    if (!g_strv_contains(CONFIG_PLACES, absolute))
        printf("To check it: vitrine check -c %s\n", quoted);
    for (const char *const *place = CONFIG_PLACES; *place && place[1]; place++)
        if (g_str_equal(*place, absolute) && g_file_test(place[1], G_FILE_TEST_EXISTS))
            printf("The sign now reads it instead of %s.\n", place[1]);
}

static bool is_as_installed(const char *path)
{
    g_autofree char *text = NULL;
    size_t length;
    return g_file_get_contents(path, &text, &length, NULL) && strlen(text) == length &&
           g_str_equal(text, config_default_text());
}

/* The installed config holds nothing of the owner's, and on a PC it is in the starter's place. */
static bool write_starter(const char *path, bool replaces, GError **error)
{
    if (!replaces)
        return write_new(path, STARTER, strlen(STARTER), error);
    if (!g_file_set_contents(path, STARTER, -1, error))
        return false;
    printf("Wrote %s, in place of the default one\n", path);
    return true;
}

int command_init(int argc, char **argv)
{
    g_autofree char *given = NULL;
    const struct usage usage = {
        .command = "init",
        .summary = "Writes a starter config and a photos folder. It overwrites nothing of yours.",
        .argument_name = "[FOLDER]",
        .argument = &given};
    if (!options_parse(argc, argv, &usage))
        return EXIT_USAGE;
    const char *folder = given ?: usual_folder();
    g_autofree char *path = g_build_filename(folder, CONFIG_FILE_NAME, NULL);
    g_autofree char *photos = g_build_filename(folder, PHOTOS, NULL);
    umask(022); /* the service has to read it all */
    /* First, so that running it again mends a sign that is set up already. */
    g_autoptr(GError) of_fstab = NULL;
    if (!fstab_mend_for(folder, &of_fstab))
        options_failed(BOOT_PARTITION " can't hold file names with accents: %s", of_fstab->message);
    struct stat status;
    bool exists = lstat(path, &status) == 0;
    if (exists && !(S_ISREG(status.st_mode) && is_as_installed(path)))
        return options_failed("%s is there already, and has been left as it is", path);
    const char *installed = CONFIG_SYSTEM_FOLDER "/" CONFIG_FILE_NAME;
    if (!given && access(installed, R_OK) == 0 && !is_as_installed(installed))
        return options_failed("this sign has its config in " CONFIG_SYSTEM_FOLDER
                              "; to start another "
                              "that comes before it, run `vitrine init %s`",
                              folder);

    if (g_mkdir_with_parents(photos, 0755) < 0)
        return options_failed("can't make %s: %s%s", photos, g_strerror(errno),
                              errno == EACCES ? "; use sudo, or name a folder" : "");
    g_autoptr(GError) error = NULL;
    if (!fill_if_empty(photos, &error) || !write_starter(path, exists, &error))
        return options_failed("%s", error->message);
    tell_what_is_next(path, photos);
    return options_flush(EXIT_SUCCESS);
}
