# Writes OUTPUT, a C file that holds FILES under their names within FOLDER.
set(text "#include \"server/web/page.h\"\n\n")
set(entries "")
set(number 0)
foreach(path ${FILES})
  math(EXPR number "${number} + 1")
  file(RELATIVE_PATH name ${FOLDER} ${path})
  file(SIZE ${path} size)
  # A compiler cache does not look into included binaries, so the symbol carries the file's hash.
  file(SHA1 ${path} hash)
  set(symbol page_${number}_${hash})
  string(APPEND text "__asm__(\".data\\n${symbol}: .incbin \\\"${path}\\\"\\n.text\");\n"
                     "extern const uint8_t ${symbol}[];\n")
  string(APPEND entries "    {\"${name}\", ${symbol}, ${size}},\n")
endforeach()
file(WRITE ${OUTPUT} "${text}\nconst embedded_file embedded_page[] = {\n${entries}    {0}};\n")
