#include "client/ui/draw/fonts.h"

#include "common/base/memory.h"

#include <SDL_ttf.h>
#include <fontconfig/fontconfig.h>

typedef struct {
    const char *path;
    int index;
    FcCharSet *characters;
    TTF_Font *font; /* opened when first needed */
} face;

struct fonts {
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
    FcPatternGetInteger(pattern, FC_INDEX, 0, &out->index);
    FcPatternGetString(pattern, FC_FILE, 0, &path);
    out->path = (const char *)path;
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

fonts *fonts_open(void)
{
    fonts *all = memory_zeroed(1, sizeof *all);
    if (TTF_Init() == 0)
        all->config = FcInitLoadConfigAndFonts();
    if (all->config)
        all->sorted = sort_fonts(all->config);
    if (!all->sorted)
        return all;
    all->faces = memory_zeroed((size_t)all->sorted->nfont + 1, sizeof *all->faces);
    for (int i = 0; i < all->sorted->nfont; i++)
        all->count += describe_face(all->sorted->fonts[i], &all->faces[all->count]);
    return all;
}

void fonts_close(fonts *all)
{
    if (!all)
        return;
    for (size_t i = 0; i < all->count; i++)
        TTF_CloseFont(all->faces[i].font);
    if (all->sorted)
        FcFontSetDestroy(all->sorted);
    if (all->config)
        FcConfigDestroy(all->config);
    TTF_Quit();
    free(all->faces);
    free(all);
}

static face *face_with(const fonts *all, uint32_t code_point)
{
    for (size_t i = 0; i < all->count; i++)
        if (FcCharSetHasChar(all->faces[i].characters, code_point))
            return &all->faces[i];
    return NULL;
}

bool fonts_cover(const fonts *all, uint32_t code_point)
{
    return face_with(all, code_point) != NULL;
}

static TTF_Font *font_for(fonts *all, uint32_t code_point, int size_px)
{
    face *found = face_with(all, code_point);
    if (!found && all->count > 0)
        found = &all->faces[0];
    if (found && !found->font)
        found->font = TTF_OpenFontIndex(found->path, size_px, found->index);
    if (!found || !found->font)
        return NULL;
    TTF_SetFontSize(found->font, size_px);
    TTF_SetFontHinting(found->font, TTF_HINTING_LIGHT);
    return found->font;
}

sprite fonts_render(fonts *all, atlas *into, uint32_t code_point, int size_px)
{
    TTF_Font *font = font_for(all, code_point, size_px);
    int left, top, advance;
    if (!font || TTF_GlyphMetrics32(font, code_point, &left, NULL, NULL, &top, &advance) != 0)
        return (sprite){.advance = (int16_t)(size_px / 2)};

    /* A shaded surface has one byte a pixel, and that byte is the coverage. */
    sprite glyph = {0};
    SDL_Surface *drawn = TTF_RenderGlyph32_Shaded(font, code_point, (SDL_Color){255, 255, 255, 255},
                                                  (SDL_Color){0, 0, 0, 255});
    if (drawn)
        glyph = atlas_pack(into, drawn->pixels, drawn->w, drawn->h, drawn->pitch);
    SDL_FreeSurface(drawn);
    glyph.left = (int16_t)MIN(left, 0);
    glyph.top = (int16_t)-MAX(TTF_FontAscent(font), top);
    glyph.advance = (int16_t)advance;
    return glyph;
}
