#include "app/config/sign_file.h"

#include <errno.h>
#include <sys/utsname.h>

#include "app/config/builder.h"
#include "base/suggest.h"

char *sign_file_folder(const char *config_path)
{
    const char *slash = strrchr(config_path, '/');
    return g_strdup_printf("%.*ssigns", slash ? (int)(slash + 1 - config_path) : 0, config_path);
}

/* Sorted, and ending with NULL. */
static GPtrArray *list_names(struct config *config, const char *folder)
{
    GPtrArray *names = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GError) error = NULL;
    g_autoptr(GDir) listing = g_dir_open(folder, 0, &error);
    if (g_error_matches(error, G_FILE_ERROR, G_FILE_ERROR_ACCES) &&
        g_file_test(folder, G_FILE_TEST_IS_DIR))
        builder_report(config, SEVERITY_WARNING, config_origin(config),
                       "can't read %s; make it readable by all", folder);
    for (const char *name; listing && (name = g_dir_read_name(listing));)
        if (name[0] != '.' && strcasestr(name, ".ini") && g_utf8_validate(name, -1, NULL))
            g_ptr_array_add(names, g_strdup(name));
    g_ptr_array_sort(names, compare_words);
    g_ptr_array_add(names, NULL);
    return names;
}

/* Host names have no letter case, and door.example.org is also door. */
static const char *match(const char *const *names, const char *sign)
{
    const size_t lengths[] = {strlen(sign), strcspn(sign, ".")};
    for (size_t i = 0; i < G_N_ELEMENTS(lengths); i++)
        for (const char *const *name = names; *name; name++)
            if (g_ascii_strncasecmp(*name, sign, lengths[i]) == 0 &&
                g_ascii_strcasecmp(*name + lengths[i], ".ini") == 0)
                return *name;
    return NULL;
}

char *sign_file_find(struct config *config, const char *sign)
{
    /* Not g_get_host_name(), which would keep the first answer for good. */
    struct utsname machine;
    uname(&machine);
    g_autofree char *folder = sign_file_folder(config->path),
                    *name = g_utf8_make_valid(sign ?: machine.nodename, -1);
    g_autoptr(GPtrArray) list = list_names(config, folder);
    const char *const *names = (const char **)list->pdata, *found = match(names, name);
    if (found)
        return g_build_filename(folder, found, NULL);
    g_autofree char *wanted = g_strconcat(name, ".ini", NULL), *others = list_words(names, "and");
    if (sign || *names)
        builder_report(config, SEVERITY_WARNING, config_origin(config),
                       "there is no %s/%s, so this file alone counts%s%s", folder, wanted,
                       *names ? "; that folder has " : "", others);
    return NULL;
}
