#include "common/platform/log.h"

#include "common/base/json.h"
#include "common/base/text.h"
#include "common/platform/clock.h"

#include <stdarg.h>

const char *const log_level_names[] = {"debug", "info", "warning", "error", NULL};
const char *const log_format_names[] = {"text", "json", NULL};

/* Standard error belongs to the process, and so do these. */
static log_level least_shown = LOG_INFO;
static log_format line_format = LOG_PLAIN;
static log_translator *translate;

void log_configure(log_level least, log_format format)
{
    least_shown = least;
    line_format = format;
}

void log_set_translator(log_translator *translator)
{
    translate = translator;
}

static void format_time(char *out, size_t capacity)
{
    uint64_t now_ns = clock_unix_ns();
    clock_format_utc(out, capacity, "%Y-%m-%dT%H:%M:%S", now_ns);
    size_t length = strlen(out);
    snprintf(out + length, capacity - length, ".%03uZ",
             (unsigned)(now_ns % SECOND_NS / MILLISECOND_NS));
}

void log_write(log_level level, const char *format, ...)
{
    if (level < least_shown)
        return;
    char raw[2048], message[2048], time[48];
    va_list values;
    va_start(values, format);
    vsnprintf(raw, sizeof raw, format, values);
    va_end(values);
    if (translate && line_format != LOG_JSON) {
        translate(message, sizeof message, raw);
        memcpy(raw, message, sizeof raw);
    }
    text_clean(message, sizeof message, raw, strlen(raw));
    format_time(time, sizeof time);

    if (line_format == LOG_JSON) {
        cJSON *line = cJSON_CreateObject();
        cJSON_AddStringToObject(line, "time", time);
        cJSON_AddStringToObject(line, "level", log_level_names[level]);
        cJSON_AddStringToObject(line, "message", message);
        json_print_line(stderr, line);
    } else if (line_format == LOG_TIMED) {
        fprintf(stderr, "%s %s: %s\n", time, log_level_names[level], message);
    } else if (level == LOG_INFO) {
        fprintf(stderr, "%s\n", message);
    } else {
        fprintf(stderr, "%s: %s\n", log_level_names[level], message);
    }
}

int error_report(const error_info *error)
{
    log_error("%s", error->message);
    return EXIT_FAILED;
}
