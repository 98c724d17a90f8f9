#include "server/ops/http_client.h"

#include <curl/curl.h>

enum { REPLY_BYTES_MAX = 1 << 20, TIMEOUT_MS = 2000 };

static size_t collect(char *data, size_t size, size_t count, void *context)
{
    byte_buffer *reply = context;
    if (!reply)
        return size * count;
    if (reply->size + size * count > REPLY_BYTES_MAX)
        return 0;
    bytes_append(reply, data, size * count);
    return size * count;
}

int http_request(const char *method, const char *url, const char *json, byte_buffer *reply)
{
    CURL *request = curl_easy_init();
    if (!request)
        return 0;
    struct curl_slist *headers = curl_slist_append(NULL, "Content-Type: application/json");
    curl_easy_setopt(request, CURLOPT_URL, url);
    curl_easy_setopt(request, CURLOPT_CUSTOMREQUEST, method);
    curl_easy_setopt(request, CURLOPT_NOPROXY, "*");
    curl_easy_setopt(request, CURLOPT_NOSIGNAL, 1L);
    curl_easy_setopt(request, CURLOPT_TIMEOUT_MS, (long)TIMEOUT_MS);
    curl_easy_setopt(request, CURLOPT_WRITEFUNCTION, collect);
    curl_easy_setopt(request, CURLOPT_WRITEDATA, reply);
    if (json) {
        curl_easy_setopt(request, CURLOPT_HTTPHEADER, headers);
        curl_easy_setopt(request, CURLOPT_POSTFIELDS, json);
    }
    long status = 0;
    if (curl_easy_perform(request) == CURLE_OK)
        curl_easy_getinfo(request, CURLINFO_RESPONSE_CODE, &status);
    curl_slist_free_all(headers);
    curl_easy_cleanup(request);
    return (int)status;
}
