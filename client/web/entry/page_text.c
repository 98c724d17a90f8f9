#include "client/web/entry/page_text.h"

#include "client/present/wording.h"
#include "common/qr/qr.h"

const char *text_phrase_name(phrase id)
{
    static const char *const names[] = {
#define PHRASE(id, english, chinese) #id,
#include "client/present/phrase_table.h"
#undef PHRASE
    };
    return names[id];
}

char *text_of_json(cJSON *value)
{
    char *text = cJSON_PrintUnformatted(value);
    cJSON_Delete(value);
    return text;
}

char *text_phrases(language spoken)
{
    cJSON *phrases = cJSON_CreateObject();
    for (phrase id = 0; id < TEXT_COUNT; id++)
        cJSON_AddStringToObject(phrases, text_phrase_name(id), phrase_text(spoken, id));
    return text_of_json(phrases);
}

char *text_translate(language spoken, const char *english)
{
    return text_of_json(cJSON_CreateString(translated(spoken, english).text));
}

char *text_qr(const char *text)
{
    qr_code code;
    if (!qr_encode(text, &code))
        return text_of_json(cJSON_CreateNull());
    cJSON *rows = cJSON_CreateArray();
    for (int y = 0; y < (int)code.size; y++) {
        char row[QR_SIZE_MAX + 1] = "";
        for (int x = 0; x < (int)code.size; x++)
            row[x] = qr_is_dark(&code, x, y) ? '1' : '0';
        cJSON_AddItemToArray(rows, cJSON_CreateString(row));
    }
    return text_of_json(rows);
}
