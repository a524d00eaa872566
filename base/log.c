#include "base/log.h"

#include <stdbool.h>
#include <stdio.h>
#include <syslog.h>
#include <systemd/sd-journal.h>

#include "base/clock.h"

void log_limit_init(struct log_limit *limit)
{
    *limit = (struct log_limit){
        .counts = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free),
    };
}

void log_limit_finish(struct log_limit *limit)
{
    g_hash_table_unref(limit->counts);
}

char *log_limit_apply(struct log_limit *limit, const char *message, double now)
{
    int left_out = 0;
    if (now >= limit->period_end) {
        left_out = limit->dropped;
        g_hash_table_remove_all(limit->counts);
        *limit = (struct log_limit){limit->counts, .period_end = now + LOG_PERIOD_SECONDS};
    }
    int *count = g_hash_table_lookup(limit->counts, message);
    if (limit->written == LOG_LINES || (count && *count == LOG_REPEATS)) {
        limit->dropped++;
        return NULL;
    }
    if (!count) {
        count = g_new0(int, 1);
        g_hash_table_insert(limit->counts, g_strdup(message), count);
    }
    if (++limit->written == LOG_LINES)
        return g_strdup_printf("%s (too many messages: no more for up to an hour)", message);
    if (++*count == LOG_REPEATS)
        return g_strdup_printf("%s (again: not repeated for up to an hour)", message);
    if (left_out && *count == 1)
        return g_strdup_printf("%s (%d earlier messages were left out)", message, left_out);
    return g_strdup(message);
}

struct log {
    GMutex mutex;
    struct log_limit limit;
    bool journal;
};

static void write_message(const char *domain, GLogLevelFlags level, const char *message, void *data)
{
    struct log *log = data;
    if (g_log_writer_default_would_drop(level, domain))
        return;
    g_mutex_lock(&log->mutex);
    g_autofree char *line = log_limit_apply(&log->limit, message, clock_seconds());
    g_mutex_unlock(&log->mutex);
    bool warning = level & (G_LOG_LEVEL_ERROR | G_LOG_LEVEL_CRITICAL | G_LOG_LEVEL_WARNING);
    if (line && log->journal)
        sd_journal_send("MESSAGE=%s", line, "PRIORITY=%d", warning ? LOG_WARNING : LOG_INFO, NULL);
    else if (line)
        fprintf(stderr, "%s: %s\n", g_get_prgname(), line);
}

void log_start(void)
{
    struct log *log = g_new0(struct log, 1);
    log->journal = g_log_writer_is_journald(fileno(stderr));
    log_limit_init(&log->limit);
    g_log_set_default_handler(write_message, log);
}
