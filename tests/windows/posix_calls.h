/* The few POSIX calls that tests use and Windows lacks. The build puts this before each test. */
#pragma once

#include <direct.h>
#include <io.h>
#include <stdlib.h>
#include <string.h>

static inline void *memmem(const void *all, size_t size, const void *part, size_t part_size)
{
    for (size_t at = 0; at + part_size <= size; at++)
        if (memcmp((const char *)all + at, part, part_size) == 0)
            return (char *)all + at;
    return NULL;
}

static inline int setenv(const char *name, const char *value, int replace)
{
    return replace || !getenv(name) ? _putenv_s(name, value) : 0;
}

static inline int unsetenv(const char *name)
{
    return _putenv_s(name, "");
}

static inline char *mkdtemp(char *pattern)
{
    return _mktemp(pattern) && _mkdir(pattern) == 0 ? pattern : NULL;
}
