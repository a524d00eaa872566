#include "app/daemon/unmatched.h"

#include "app/check/audit.h"
#include "base/clock.h"
#include "base/job.h"

static const double DELAY_SECONDS = 3;

struct unmatched {
    const struct loaded *loaded;
    GSource *alarm;
    struct job *survey; /* asking udev takes too long for the frame thread */
};

static void survey(void *machine, GCancellable *cancellable G_GNUC_UNUSED)
{
    machine_init(machine);
}

static void survey_destroy(void *machine)
{
    machine_finish(machine);
    g_free(machine);
}

static void on_surveyed(void *data)
{
    struct unmatched *unmatched = data;
    g_autoptr(GPtrArray) findings = finding_list_create();
    audit_names(unmatched->loaded->playing, job_result(unmatched->survey), findings);
    g_clear_pointer(&unmatched->survey, job_destroy);
    finding_list_log(findings, unmatched->loaded->warnings);
}

static void on_alarm(void *data)
{
    static const struct job_type TYPE = {survey, survey_destroy};
    struct unmatched *unmatched = data;
    job_destroy(unmatched->survey);
    unmatched->survey = job_start(&TYPE, g_new0(struct machine, 1), on_surveyed, unmatched);
}

struct unmatched *unmatched_create(const struct loaded *loaded)
{
    struct unmatched *unmatched = g_new(struct unmatched, 1);
    *unmatched = (struct unmatched){loaded, .alarm = alarm_create(on_alarm, unmatched)};
    return unmatched;
}

void unmatched_destroy(struct unmatched *unmatched)
{
    job_destroy(unmatched->survey);
    alarm_destroy(unmatched->alarm);
    g_free(unmatched);
}

void unmatched_check_soon(struct unmatched *unmatched)
{
    alarm_advance(unmatched->alarm, clock_seconds() + DELAY_SECONDS);
}
