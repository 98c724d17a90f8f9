# shellcheck shell=bash disable=SC2154 # libraries.sh sets prefix, work, here, jobs, triple and flags
# How each library is built for Windows. A recipe runs in the library's source folder.

recipe_iconv() {
    archive iconv -- "$here/iconv.c"
    headers . "$here/iconv.h"
}

# What needs no source package: libraries that are headers alone, and the licences of the
# compiler's own libraries.
recipe_from_this_system() {
    cp -r /usr/include/{cglm,stb} "$prefix/include"
    archive stb -DSTB_IMAGE_IMPLEMENTATION -xc -- /usr/include/stb/stb_image.h
    describe stb -lstb "-I$prefix/include/stb"
    local package
    for package in libcglm-dev libstb-dev libutfcpp-dev mingw-w64-common gcc-mingw-w64-base; do
        cp "/usr/share/doc/$package/copyright" "$prefix/licences/$package.txt"
    done
}

recipe_libepoxy() {
    local api
    for api in gl wgl; do
        python3 src/gen_dispatch.py --source --header --outputdir "$work" "registry/$api.xml"
    done
    headers epoxy include/epoxy/{common,gl,wgl}.h "$work"/*_generated.h
    echo '#define EPOXY_PUBLIC extern' >"$work/config.h"
    archive epoxy -Isrc -- src/dispatch_{common,wgl}.c "$work"/*.c
    describe epoxy "-lepoxy -lopengl32"
    cp COPYING "$prefix/licences/libepoxy.txt"
}

recipe_cjson() {
    archive cjson -DCJSON_HIDE_SYMBOLS -D__USE_MINGW_ANSI_STDIO -- cJSON.c
    headers cjson cJSON.h
    describe libcjson -lcjson -DCJSON_HIDE_SYMBOLS
}

recipe_utf8proc() {
    archive utf8proc -DUTF8PROC_STATIC -- utf8proc.c
    headers . utf8proc.h
    describe libutf8proc -lutf8proc -DUTF8PROC_STATIC
}

recipe_libuv1() {
    archive uv -Iinclude -Isrc -DWIN32_LEAN_AND_MEAN -D_WIN32_WINNT=0x0A00 -- src/*.c src/win/*.c
    cp -r include/* "$prefix/include"
    describe libuv "-luv -lpsapi -liphlpapi -luserenv -lws2_32 -ldbghelp -lole32"
}

recipe_xxhash() {
    archive xxhash -- xxhash.c
    headers . xxhash.h
    describe libxxhash -lxxhash
}

recipe_libzstd() {
    archive zstd -DZSTD_DISABLE_ASM -- lib/{common,compress,decompress}/*.c
    headers . lib/zstd.h lib/zstd_errors.h
    describe libzstd -lzstd
}

# Without its AVX code, whose stack slots gcc misaligns on Windows.
recipe_libsodium() {
    local from=src/libsodium
    headers . $from/include/sodium.h
    headers sodium $from/include/sodium/*.h
    sed 's/@SODIUM_LIBRARY_MINIMAL_DEF@//; s/@[A-Z_]*@/0/' $from/include/sodium/version.h.in \
        >"$prefix/include/sodium/version.h"
    archive sodium -I$from/include/sodium "-I$prefix/include/sodium" -fno-strict-aliasing \
        -D{CONFIGURED,SODIUM_STATIC,NATIVE_LITTLE_ENDIAN} \
        -DHAVE_{TI_MODE,CPUID,INLINE_ASM,ATOMIC_OPS,{MM,EMM,PMM,TMM,SMM}INTRIN_H} -- $from/**/*.c
    describe libsodium -lsodium -DSODIUM_STATIC
}

recipe_cmocka() {
    with_cmake cmocka src/libcmocka-static.a -DWITH_STATIC_LIB=ON -DWITH_EXAMPLES=OFF
    headers . include/cmocka.h
    describe cmocka -lcmocka
}

recipe_enet() {
    archive enet -Iinclude -- ./*.c
    headers enet include/enet/*.h
    describe libenet "-lenet -lws2_32 -lwinmm"
}

recipe_zlib() {
    archive z -- ./*.c
    headers . zlib.h zconf.h
    describe zlib -lz
}

recipe_libmd() {
    echo '#include <sys/param.h>' >"$work/config.h"
    archive md -Iinclude -- src/sha1.c
    headers . include/sha1.h
    describe libmd -lmd
}

recipe_wslay() {
    headers wslay lib/includes/wslay/wslay.h
    sed 's/@PACKAGE_VERSION@/0/' lib/includes/wslay/wslayver.h.in >"$prefix/include/wslay/wslayver.h"
    archive wslay -DHAVE_WINSOCK2_H -- lib/*.c
}

recipe_qrencode() {
    archive qrencode -DSTATIC_IN_RELEASE=static -D{MAJOR,MINOR,MICRO}_VERSION=0 '-DVERSION="0"' \
        -- !(qrenc).c
    headers . qrencode.h
    describe libqrencode -lqrencode
}

recipe_libnatpmp() {
    archive natpmp -DNATPMP_STATICLIB -DENABLE_STRNATPMPERR -- natpmp.c getgateway.c \
        wingettimeofday.c
    headers . natpmp.h natpmp_declspec.h getgateway.h
}

recipe_miniupnpc() {
    with_cmake miniupnpc libminiupnpc.a -DUPNPC_BUILD_{SHARED,TESTS,SAMPLE}=OFF
    headers miniupnpc include/*.h
    describe miniupnpc "-lminiupnpc -lws2_32 -liphlpapi" -DMINIUPNP_STATICLIB
}

recipe_libmicrohttpd() {
    with_configure microhttpd src/microhttpd \
        --disable-{shared,https,doc,examples,curl,bauth,dauth,postprocessor}
    headers . src/include/microhttpd.h
    describe libmicrohttpd "-lmicrohttpd -lws2_32 -lpthread"
}

# TLS is the system's own.
recipe_curl() {
    with_cmake curl lib/libcurl.a -DHTTP_ONLY=ON -DCURL_USE_SCHANNEL=ON -DCURL_ZLIB=OFF \
        -DBUILD_CURL_EXE=OFF -DCURL_USE_{LIBSSH2,LIBPSL}=OFF -DUSE_LIBIDN2=OFF \
        -DBUILD_TESTING=OFF -DENABLE_MANUAL=OFF
    headers curl include/curl/*.h
    describe libcurl "-lcurl -lws2_32 -lcrypt32 -lbcrypt" -DCURL_STATICLIB
}

recipe_meshoptimizer() {
    archive meshoptimizer -- src/*.cpp
    headers . src/meshoptimizer.h
}

recipe_libpng1_6() {
    cp scripts/pnglibconf.h.prebuilt "$prefix/include/pnglibconf.h"
    archive png -- png!(test).c
    headers . png.h pngconf.h
    describe libpng "-lpng -lz"
}

recipe_libjpeg_turbo() {
    with_cmake turbojpeg libturbojpeg.a -DENABLE_SHARED=OFF -DWITH_SIMD=OFF
    headers . turbojpeg.h
    describe libturbojpeg -lturbojpeg
}

recipe_libwebp() {
    # Only the tests link the encoder.
    archive webp -I. -- src/{dec,enc,utils}/*.c {src/dsp,sharpyuv}/!(*mips*|*msa*|*neon*).c
    headers webp src/webp/*.h
    describe libwebp -lwebp
}

recipe_libzip() {
    with_cmake zip lib/libzip.a -DBUILD_{TOOLS,REGRESS,EXAMPLES,DOC}=OFF \
        -DENABLE_{COMMONCRYPTO,GNUTLS,MBEDTLS,OPENSSL,WINDOWS_CRYPTO,BZIP2,LZMA,ZSTD}=OFF
    headers . lib/zip.h /usr/include/zipconf.h
    describe libzip "-lzip -lz" -DZIP_STATIC
}

recipe_libsdl2() {
    with_cmake SDL2 libSDL2.a -DSDL_{SHARED,TEST,RENDER,VULKAN,OPENGLES,SENSOR,POWER}=OFF
    headers SDL2 include/*.h
    describe sdl2 "-lSDL2 $(echo -l{gdi32,winmm,imm32,ole32,oleaut32,version,uuid,setupapi,dinput8})" \
        "-I$prefix/include/SDL2 -DSDL_MAIN_HANDLED"
}

recipe_freetype() {
    with_cmake freetype libfreetype.a -DFT_REQUIRE_ZLIB=ON \
        -DFT_DISABLE_{BZIP2,PNG,HARFBUZZ,BROTLI}=ON
    cp -r include/* "$prefix/include"
}

recipe_libsdl2_ttf() {
    archive SDL2_ttf "-I$prefix/include/SDL2" -- SDL_ttf.c
    headers SDL2 SDL_ttf.h
    describe SDL2_ttf \
        "-lSDL2_ttf -lfreetype -lz $(sed -n 's/^Libs: //p' "$prefix/lib/pkgconfig/sdl2.pc")"
}

# The decoder alone.
recipe_draco() {
    cd src || return
    cp --parents draco/**/*.h "$prefix/include"
    printf '#define DRACO_%s_SUPPORTED\n' {MESH,POINT_CLOUD}_COMPRESSION NORMAL_ENCODING \
        {STANDARD,PREDICTIVE}_EDGEBREAKER BACKWARDS_COMPATIBILITY \
        {ATTRIBUTE_INDICES,ATTRIBUTE_VALUES}_DEDUPLICATION >"$prefix/include/draco/draco_features.h"
    archive draco -- draco/core/encoder_buffer.cc \
        draco/{attributes,compression,core,mesh,metadata,point_cloud}/**/!(*test*|*encode*|*encoding*).cc
    describe draco -ldraco
}

# The FBX reader alone.
recipe_assimp() {
    cp -r include/assimp "$prefix/include"
    sed '/#cmakedefine/d' include/assimp/config.h.in >"$prefix/include/assimp/config.h"
    sed 's/@[A-Z_]*@/0/g' revision.h.in >"$work/revision.h"
    cp -r /usr/include/utf8* /usr/include/stb/stb_image.h "$work"
    local left_out
    mapfile -t left_out < <(grep -oh 'ASSIMP_BUILD_NO_[A-Z0-9_]*' code/Common/*Registry.cpp |
        sort -u | grep -Ev '_(FBX|VALIDATEDS|ARMATUREPOPULATE)_' | sed 's/^/-D/')
    archive assimp -I. -Icode -DASSIMP_BUILD_NO_{EXPORT,OWN_ZLIB} "${left_out[@]}" -- \
        code/Common/!(Zip*|Exporter|Subdivision|StandardShapes|Skeleton*|Bitmap).cpp \
        code/CApi/CInterfaceIOWrapper.cpp code/Material/*.cpp code/AssetLib/FBX/!(*Export*).cpp \
        code/PostProcessing/{ValidateDataStructure,ProcessHelper,ScaleProcess,ArmaturePopulate}.cpp
    describe assimp "-lassimp -lz"
}
