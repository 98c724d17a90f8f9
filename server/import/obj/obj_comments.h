#pragma once

#include "server/import/fit/statement.h"
#include "server/import/obj/obj_text.h"

/* OBJ has no units or axes, but exporters name theirs, or themselves, in the opening comments. */
void obj_read_header_comment(text_span line, file_statement *stated);
