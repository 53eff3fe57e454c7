#!/bin/sh
# Builds one libFuzzer target and runs it. Its corpus and findings are kept in build/fuzz/TARGET.
set -eu
cd "$(dirname "$0")/../.."
target=${1:-}
out=build/fuzz/$target

case $#:$target in
2:scenario)
    set -- "$2" common/scenario/src/parse.cpp common/scenario/src/program.cpp \
        common/scenario/src/measure.cpp common/scenario/src/words.cpp common/json/src/*.cpp
    seed='fn main\na = spawn f\nb = call f # c\nc = call f\ncancel a\ntry race a b\ntimeout 5 c
fn f\nfinally x\nprint y\nsleep 1\nblock 2\nyield\nthrow\nfn g\na = call f\nb = call f\nall a b\n'
    ;;
2:url_list)
    set -- "$2" common/download/src/url_list.cpp common/download/src/text.cpp \
        common/url/src/url.cpp -luriparser
    seed='# c\nhttp://a.b:81/c/../d%20e.tar.gz?f#g\nHTTPS://[::1]/한 글\n'
    ;;
*)
    echo "usage: $0 scenario|url_list SECONDS" >&2
    exit 2
    ;;
esac
seconds=$1
shift

mkdir -p "$out/corpus"
printf %b "$seed" >"$out/corpus/seed"
clang++-19 -std=c++20 -O1 -gline-tables-only -fsanitize=fuzzer,address,undefined \
    -fno-sanitize-recover=all -Icommon/scenario/include -Icommon/json/include \
    -Icommon/download/include -Icommon/url/include -Icommon/text/include \
    "tests/fuzz/$target.cpp" "$@" common/text/src/*.cpp -lfmt -o "$out/fuzzer"
exec "$out/fuzzer" -max_total_time="$seconds" -timeout=30 -print_final_stats=1 \
    -artifact_prefix="$out/" "$out/corpus"
