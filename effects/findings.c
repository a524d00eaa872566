#include "effects/findings.h"

void findings_report(struct findings *findings, enum severity severity, const char *key,
                     const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *cause = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    findings->add(findings, severity, key, cause);
}
