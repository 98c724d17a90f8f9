/* The registry lists each font under a name such as "Microsoft YaHei & Microsoft YaHei UI
 * (TrueType)", with the name of its file. */
#include "client/ui/draw/font_list.h"
#include "common/base/memory.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <windows.h>

#define FONTS_KEY "Software\\Microsoft\\Windows NT\\CurrentVersion\\Fonts"

enum { NAME_BYTES = 1024 };

/* One family for both English and Chinese looks best. The rest have the other scripts of names. */
static const char *const families[] = {
    "Microsoft YaHei",
    "Noto Sans CJK SC",
    "WenQuanYi Micro Hei",
    "Segoe UI",
    "SimSun",
    "Microsoft JhengHei",
    "Yu Gothic Regular",
    "Malgun Gothic",
    "Nirmala UI",
    "Leelawadee UI",
    "Segoe UI Symbol",
    "SimSun-ExtB",
    "Tahoma",
    "Arial",
};

struct font_list {
    char paths[COUNT_OF(families)][2 * NAME_BYTES];
    size_t count;
};

static bool is_family(const char *name, const char *family)
{
    size_t length = strlen(family);
    return strncmp(name, family, length) == 0 &&
           (strncmp(name + length, " (", 2) == 0 || strncmp(name + length, " &", 2) == 0);
}

static bool find_file(HKEY fonts, const char *family, char file[NAME_BYTES])
{
    char name[NAME_BYTES];
    for (DWORD i = 0;; i++) {
        LSTATUS status =
            RegEnumValueA(fonts, i, name, &(DWORD){sizeof name}, NULL, NULL, NULL, NULL);
        if (status != ERROR_SUCCESS && status != ERROR_MORE_DATA)
            return false;
        if (status == ERROR_SUCCESS && is_family(name, family))
            return RegGetValueA(fonts, NULL, name, RRF_RT_REG_SZ, NULL, file,
                                &(DWORD){NAME_BYTES}) == ERROR_SUCCESS;
    }
}

font_list *font_list_create(void)
{
    font_list *list = memory_zeroed(1, sizeof *list);
    char system[MAX_PATH], file[NAME_BYTES];
    HKEY fonts;
    if (!GetWindowsDirectoryA(system, sizeof system) ||
        RegOpenKeyExA(HKEY_LOCAL_MACHINE, FONTS_KEY, 0, KEY_READ, &fonts) != ERROR_SUCCESS)
        return list;
    for (size_t i = 0; i < COUNT_OF(families); i++) {
        if (!find_file(fonts, families[i], file))
            continue;
        char *path = list->paths[list->count++];
        if (strchr(file, '\\'))
            snprintf(path, sizeof *list->paths, "%s", file);
        else
            snprintf(path, sizeof *list->paths, "%s\\Fonts\\%s", system, file);
    }
    RegCloseKey(fonts);
    return list;
}

void font_list_destroy(font_list *list)
{
    free(list);
}

size_t font_list_count(const font_list *list)
{
    return list->count;
}

font_file font_list_file(const font_list *list, size_t number)
{
    return (font_file){list->paths[number], 0};
}

bool font_list_may_have(const font_list *list, size_t number, uint32_t code_point)
{
    (void)list, (void)number, (void)code_point;
    return true;
}
