#include "server/import/files/file_name.h"

#include "common/base/memory.h"
#include "common/base/text.h"

#include <ctype.h>
#include <iconv.h>
#include <stdio.h>
#include <strings.h>

static const char *const encodings[FILE_NAME_RECODINGS / 2] = {"CP1252", "GB18030", "CP932", "BIG5",
                                                               "CP949",  "CP1251",  "CP437"};

static size_t stem_length(const char *name)
{
    const char *dot = strrchr(name, '.');
    return dot ? (size_t)(dot - name) : strlen(name);
}

static bool has_extension(const char *name, const char *const *extensions)
{
    return text_choice(name + stem_length(name), extensions) >= 0;
}

name_likeness file_name_compare(const char *wanted, const char *name)
{
    static const char *const readable[] = {".png", ".jpg", ".jpeg", ".webp", NULL};
    static const char *const others[] = {".tga", ".bmp", ".tif", ".tiff", ".dds", ".psd", NULL};
    if (text_equal_folded(wanted, name))
        return strcmp(wanted, name) == 0 ? NAME_SAME : NAME_OTHER_CASE;
    size_t stem = stem_length(wanted);
    bool other_image = strncasecmp(wanted, name, stem) == 0 && stem_length(name) == stem &&
                       has_extension(name, readable) &&
                       (has_extension(wanted, readable) || has_extension(wanted, others));
    return other_image ? NAME_OTHER_IMAGE : NAME_DIFFERS;
}

/* Up to the next slash of either kind. Some characters of Shift JIS, GBK and Big5 end in the byte
 * of a backslash, which is plainly so where an extension follows. */
static size_t step_length(const char *step)
{
    size_t size = strcspn(step, "/\\");
    while (size > 0 && (unsigned char)step[size - 1] >= 0x80 && step[size] == '\\' &&
           step[size + 1] == '.' && isalpha((unsigned char)step[size + 2]))
        size += 1 + strcspn(step + size + 1, "/\\");
    return size;
}

const char *file_name_base(const char *reference)
{
    for (size_t size; reference[size = step_length(reference)];)
        reference += size + 1;
    return reference;
}

static bool is_absolute(const char *reference)
{
    size_t first = strcspn(reference, "/\\");
    return reference[first] != '\0' && (first == 0 || reference[first - 1] == ':');
}

bool file_name_resolve(char out[PATH_BYTES], const char *beside, const char *reference)
{
    size_t length = (size_t)(path_name(beside) - beside);
    if (is_absolute(reference) || length + strlen(reference) + 2 > PATH_BYTES)
        return false;
    memcpy(out, beside, length);
    /* Until the end, out[0..length) is a folder with its slash. */
    for (const char *step = reference; *(step += strspn(step, "/\\"));) {
        size_t size = step_length(step);
        if (size == 2 && step[0] == '.' && step[1] == '.') {
            if (length <= 1)
                return false;
            for (length--; length > 0 && out[length - 1] != '/';)
                length--;
        } else if (size != 1 || step[0] != '.') {
            memcpy(out + length, step, size);
            length += size;
            out[length++] = '/';
        }
        step += size;
    }
    if (length == 0)
        return false;
    out[length - 1] = '\0';
    return true;
}

bool file_name_is_hidden(const char *path)
{
    return path[0] == '.' || strstr(path, "/.") || strstr(path, "__MACOSX/");
}

static bool is_ascii(const char *text)
{
    while (*text && (unsigned char)*text < 0x80)
        text++;
    return *text == '\0';
}

bool file_name_recode(char out[PATH_BYTES], const char *name, uint32_t recoding)
{
    if (is_ascii(name))
        return false;
    size_t left = strlen(name), room = PATH_BYTES - 1;
    const char *legacy = encodings[recoding / 2];
    iconv_t converter = recoding % 2 ? iconv_open(legacy, "UTF-8") : iconv_open("UTF-8", legacy);
    if ((intptr_t)converter == -1)
        return false;
    char *from = (char *)name, *to = out;
    bool ok = iconv(converter, &from, &left, &to, &room) == 0;
    *to = '\0';
    iconv_close(converter);
    return ok;
}
