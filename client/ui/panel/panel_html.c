#include "client/ui/panel/panel_html.h"

#include "common/qr/qr.h"

static const char style[] =
    "body{font:12pt/1.4 sans-serif;margin:12mm;color:#111}"
    "h1,h2,h3{color:#9b1c1c;margin:.4em 0;break-after:avoid}p{margin:.2em 0}"
    ".row{display:flex;gap:1em}.row>*{flex:1}"
    ".grid{display:grid;gap:6mm;grid-template-columns:repeat(auto-fill,minmax(75mm,1fr))}"
    "section{border:2px solid #b8862b;border-radius:4mm;padding:4mm;margin:2mm 0}"
    ".grid>section{text-align:center;break-inside:avoid}"
    "table{border-collapse:collapse;width:100%}tr{break-inside:avoid}"
    "th,td{border-bottom:1px solid #bbb;padding:.3em .5em;text-align:left}"
    "code{overflow-wrap:anywhere}svg{width:62mm;max-width:100%}";

static void write_text(byte_buffer *out, const char *text)
{
    for (; *text; text++) {
        if (strchr("<>&\"'", *text))
            bytes_printf(out, "&#%d;", *text);
        else
            bytes_append(out, text, 1);
    }
}

static void write_element(byte_buffer *out, const char *tag, const char *text)
{
    bytes_printf(out, "<%s>", tag);
    write_text(out, text);
    bytes_printf(out, "</%s>\n", tag);
}

static void write_qr(byte_buffer *out, const char *text)
{
    qr_code code;
    if (!qr_encode(text, &code))
        return;
    int size = (int)code.size, whole = size + 2 * QR_MARGIN;
    bytes_printf(out, "<svg viewBox=\"0 0 %d %d\" shape-rendering=\"crispEdges\"><path d=\"", whole,
                 whole);
    for (int y = 0; y < size; y++)
        for (int x = 0; x < size; x++)
            if (qr_is_dark(&code, x, y))
                bytes_printf(out, "M%d %dh1v1h-1z", x + QR_MARGIN, y + QR_MARGIN);
    bytes_printf(out, "\"/></svg>\n");
}

static void write_node(byte_buffer *out, const panel_node *node);

static void write_children(byte_buffer *out, const panel_node *node, const char *opening,
                           const char *closing)
{
    bytes_printf(out, "%s", opening);
    if (node->kind == NODE_CARD && node->text[0])
        write_element(out, "h3", node->text);
    for (const panel_node *child = node->first; child; child = child->next)
        write_node(out, child);
    bytes_printf(out, "%s\n", closing);
}

/* Headings are a thead, which a browser repeats on each sheet. */
static void write_table(byte_buffer *out, const panel_node *table)
{
    bytes_printf(out, "<table>");
    for (const panel_node *row = table->first; row; row = row->next) {
        bool headings = row == table->first && row->selected;
        if (row->screen_only)
            continue;
        bytes_printf(out, "%s", headings ? "<thead><tr>" : "<tr>");
        for (const panel_node *cell = row->first; cell; cell = cell->next) {
            bytes_printf(out, "%s", headings ? "<th>" : "<td>");
            write_node(out, cell);
        }
        bytes_printf(out, "%s\n", headings ? "</thead>" : "");
    }
    bytes_printf(out, "</table>\n");
}

static void write_node(byte_buffer *out, const panel_node *node)
{
    if (node->screen_only)
        return;
    switch (node->kind) {
    case NODE_COLUMN:
        write_children(out, node, "<div>", "</div>");
        break;
    case NODE_ROW:
        write_children(out, node, "<div class=\"row\">", "</div>");
        break;
    case NODE_GRID:
        write_children(out, node, "<div class=\"grid\">", "</div>");
        break;
    case NODE_CARD:
        write_children(out, node, "<section>", "</section>");
        break;
    case NODE_TABLE:
        write_table(out, node);
        break;
    case NODE_HEADING:
        write_element(out, "h2", node->text);
        break;
    case NODE_CODE:
        write_element(out, "code", node->text);
        break;
    case NODE_QR:
        write_qr(out, node->value);
        break;
    case NODE_TOGGLE:
        bytes_printf(out, "<label><input type=\"checkbox\"%s> ", node->selected ? " checked" : "");
        write_text(out, node->text);
        bytes_printf(out, "</label>\n");
        break;
    case NODE_TEXT:
    case NODE_PLAYER:
    case NODE_DICE:
        write_element(out, "p", node->text);
        break;
    default:
        break;
    }
}

void panel_write_html(const panel *shown, const char *language_tag, byte_buffer *out)
{
    bytes_printf(
        out, "<!doctype html>\n<html lang=\"%s\">\n<meta charset=\"utf-8\">\n<style>%s</style>\n",
        language_tag, style);
    write_element(out, "title", shown->title);
    write_element(out, "h1", shown->title);
    write_node(out, shown->body);
}
