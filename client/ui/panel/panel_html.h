/* A panel as a page for a browser to print. It has no script, and loads nothing. */
#pragma once

#include "client/present/panel.h"
#include "common/base/bytes.h"

/* Appends a whole document. `language_tag` is such as "zh-CN". */
void panel_write_html(const panel *shown, const char *language_tag, byte_buffer *out);
