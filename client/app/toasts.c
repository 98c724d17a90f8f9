#include "client/app/toasts.h"

#include "common/base/text.h"

#define SHOWN_S 3.0
#define SHOWN_S_PER_BYTE 0.04
#define FADE_S 0.4

void toasts_add(toast_list *list, const char *text, double time_s)
{
    bool repeated = strcmp(list->words[0].text, text) == 0;
    for (int i = HUD_TOASTS_MAX - 1; i > 0 && !repeated; i--) {
        list->words[i] = list->words[i - 1];
        list->until_s[i] = list->until_s[i - 1];
    }
    text_copy(list->words[0].text, sizeof list->words[0].text, text);
    list->until_s[0] = time_s + SHOWN_S + SHOWN_S_PER_BYTE * (double)strlen(text);
}

hud_line toasts_line(const toast_list *list, int index, double time_s)
{
    float opacity = (float)((list->until_s[index] - time_s) / FADE_S);
    return (hud_line){list->words[index].text, TONE_PLAIN, clamp_f(opacity, 0, 1)};
}
