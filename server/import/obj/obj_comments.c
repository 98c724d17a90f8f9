#include "server/import/obj/obj_comments.h"

#include "common/base/memory.h"

#include <ctype.h>

enum { COMMENT_BYTES_READ = 256 };

typedef struct {
    const char *word; /* between spaces where it must stand alone */
    double metres;
    const char *source;
} unit_word;

/* "millimet" comes before " met", and so on. */
static const unit_word units[] = {
    {"millimet", 0.001, "the file says millimetres"},
    {" mm ", 0.001, "the file says millimetres"},
    {"centimet", 0.01, "the file says centimetres"},
    {" cm ", 0.01, "the file says centimetres"},
    {"decimet", 0.1, "the file says decimetres"},
    {"kilomet", 1000, "the file says kilometres"},
    {" meter", 1, "the file says metres"},
    {" metre", 1, "the file says metres"},
    {" inch", 0.0254, "the file says inches"},
    {" feet ", 0.3048, "the file says feet"},
    {" foot ", 0.3048, "the file says feet"},
    {" ft ", 0.3048, "the file says feet"},
    {" yards ", 0.9144, "the file says yards"},
    {" m ", 1, "the file says metres"},
};

static const unit_word programs[] = {
    {" cube 2 ", 0.125, "Cube 2 has eight units to the metre"},
    {" trenchbroom ", 1.0 / 32, "Quake's editors have about 32 units to the metre"},
    {"radiant ", 1.0 / 32, "Quake's editors have about 32 units to the metre"},
    {" quake ", 1.0 / 32, "Quake's editors have about 32 units to the metre"},
    {" vmf ", 0.0254, "Source's maps are in inches"},
    {" unrealed ", 0.01, "Unreal works in centimetres"},
    {" mineways ", 1, "a Minecraft block is a metre"},
};

static const unit_word *find(const char *words, const unit_word *list, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (strstr(words, list[i].word))
            return &list[i];
    return NULL;
}

void obj_read_header_comment(text_span line, file_statement *stated)
{
    char words[COMMENT_BYTES_READ] = " "; /* in lower case, with one space round each */
    size_t length = 1;
    for (; line.at < line.end && length < sizeof words - 2; line.at++)
        if (isalnum((unsigned char)*line.at))
            words[length++] = (char)tolower((unsigned char)*line.at);
        else if (words[length - 1] != ' ')
            words[length++] = ' ';
    words[length] = ' ';

    const unit_word *unit = strstr(words, " unit") ? find(words, units, COUNT_OF(units)) : NULL;
    const unit_word *program = find(words, programs, COUNT_OF(programs));
    if (unit || (program && stated->metres_a_unit == 0)) {
        stated->metres_a_unit = (unit ? unit : program)->metres;
        stated->source = (unit ? unit : program)->source;
        stated->unit_is_customary = !unit;
    }
    if (strstr(words, " z up ") || strstr(words, " up axis z "))
        stated->up = UP_Z;
    else if (strstr(words, " y up ") || strstr(words, " up axis y "))
        stated->up = UP_Y;
}
