#include "common/platform/clock.h"

#include <time.h>
#include <uv.h>

static uint64_t to_ns(int64_t seconds, int64_t microseconds)
{
    return (uint64_t)seconds * SECOND_NS + (uint64_t)microseconds * 1000;
}

uint64_t clock_now_ns(void)
{
    return uv_hrtime();
}

uint64_t clock_unix_ns(void)
{
    uv_timeval64_t now = {0};
    uv_gettimeofday(&now);
    return to_ns(now.tv_sec, now.tv_usec);
}

uint64_t clock_processor_ns(void)
{
    uv_rusage_t used = {0};
    uv_getrusage(&used);
    return to_ns(used.ru_utime.tv_sec, used.ru_utime.tv_usec) +
           to_ns(used.ru_stime.tv_sec, used.ru_stime.tv_usec);
}

void clock_sleep_ms(uint32_t milliseconds)
{
    uv_sleep(milliseconds);
}

static void format_date(char *out, size_t capacity, const char *format, const struct tm *date)
{
    out[date ? strftime(out, capacity, format, date) : 0] = '\0';
}

void clock_format_local(char *out, size_t capacity, const char *format, uint64_t unix_ns)
{
    time_t seconds = (time_t)(unix_ns / SECOND_NS);
    format_date(out, capacity, format, localtime_r(&seconds, &(struct tm){0}));
}

void clock_format_utc(char *out, size_t capacity, const char *format, uint64_t unix_ns)
{
    time_t seconds = (time_t)(unix_ns / SECOND_NS);
    format_date(out, capacity, format, gmtime_r(&seconds, &(struct tm){0}));
}
