#include "client/ui/draw/font_list.h"
#include "common/base/memory.h"

#include <fontconfig/fontconfig.h>
#include <stdlib.h>

typedef struct {
    font_file file;
    FcCharSet *characters;
} face;

struct font_list {
    FcConfig *config;
    FcFontSet *sorted; /* owns the faces' paths and character sets */
    face *faces;
    size_t count;
};

/* Bitmap and colour fonts cannot be drawn as coverage at any size. */
static bool describe_face(const FcPattern *pattern, face *out)
{
    FcBool scalable = FcFalse, coloured = FcFalse;
    FcChar8 *path = NULL;
    FcPatternGetBool(pattern, FC_SCALABLE, 0, &scalable);
    FcPatternGetBool(pattern, FC_COLOR, 0, &coloured);
    FcPatternGetInteger(pattern, FC_INDEX, 0, &out->file.index);
    FcPatternGetString(pattern, FC_FILE, 0, &path);
    out->file.path = (const char *)path;
    return scalable && !coloured && path &&
           FcPatternGetCharSet(pattern, FC_CHARSET, 0, &out->characters) == FcResultMatch;
}

static FcFontSet *sort_fonts(FcConfig *config)
{
    /* One family for both scripts looks best, and the language picks the right Han forms. */
    FcPattern *wanted =
        FcNameParse((const FcChar8 *)"Noto Sans CJK SC,WenQuanYi Micro Hei,sans-serif:lang=zh-cn");
    FcConfigSubstitute(config, wanted, FcMatchPattern);
    FcDefaultSubstitute(wanted);
    FcResult result;
    FcFontSet *sorted = FcFontSort(config, wanted, FcTrue, NULL, &result);
    FcPatternDestroy(wanted);
    return sorted;
}

font_list *font_list_create(void)
{
    font_list *list = memory_zeroed(1, sizeof *list);
    list->config = FcInitLoadConfigAndFonts();
    if (list->config)
        list->sorted = sort_fonts(list->config);
    if (!list->sorted)
        return list;
    list->faces = memory_zeroed((size_t)list->sorted->nfont + 1, sizeof *list->faces);
    for (int i = 0; i < list->sorted->nfont; i++)
        list->count += describe_face(list->sorted->fonts[i], &list->faces[list->count]);
    return list;
}

void font_list_destroy(font_list *list)
{
    if (list->sorted)
        FcFontSetDestroy(list->sorted);
    if (list->config)
        FcConfigDestroy(list->config);
    free(list->faces);
    free(list);
}

size_t font_list_count(const font_list *list)
{
    return list->count;
}

font_file font_list_file(const font_list *list, size_t number)
{
    return list->faces[number].file;
}

bool font_list_may_have(const font_list *list, size_t number, uint32_t code_point)
{
    return FcCharSetHasChar(list->faces[number].characters, code_point);
}
